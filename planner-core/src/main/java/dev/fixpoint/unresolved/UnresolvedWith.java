package dev.fixpoint.unresolved;

import dev.fixpoint.diagnostic.Span;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.NodeWriter;
import dev.fixpoint.plan.LogicalPlan;
import io.vavr.collection.Array;
import io.vavr.control.Option;

/** WITH. Its children are the definitions' plans and then the body. */
public final class UnresolvedWith extends UnresolvedPlan {
  /**
   * One common table expression. Its name differs from the others'.
   *
   * @param columnNames empty if the columns keep their names
   * @param span where the name stands
   */
  public record Definition(
      String name,
      Array<String> columnNames,
      Option<Integer> maxRecursionLevel,
      LogicalPlan plan,
      Span span) {
    Definition withPlan(LogicalPlan newPlan) {
      return new Definition(name, columnNames, maxRecursionLevel, newPlan, span);
    }
  }

  private final boolean recursive;
  private final Array<Definition> definitions;

  public UnresolvedWith(
      boolean recursive, Array<Definition> definitions, LogicalPlan body, Span span) {
    super(definitions.map(Definition::plan).append(body), Array.empty(), span);
    this.recursive = recursive;
    this.definitions = definitions;
  }

  /** Whether RECURSIVE was written, so that a definition may refer to itself. */
  public boolean isRecursive() {
    return recursive;
  }

  public Array<Definition> definitions() {
    return definitions;
  }

  public LogicalPlan body() {
    return children().get(definitions.size());
  }

  @Override
  public String kind() {
    return "With";
  }

  @Override
  protected LogicalPlan copy(Array<LogicalPlan> children, Array<Expression> expressions) {
    return new UnresolvedWith(
        recursive, definitions.zipWith(children, Definition::withPlan), children.last(), span());
  }

  @Override
  protected void write(NodeWriter out) {
    out.text(recursive ? "RECURSIVE [" : "[");
    for (int i = 0; i < definitions.size(); i++) {
      Definition definition = definitions.get(i);
      out.text(i == 0 ? "" : ", ")
          .text(Names.quoted(definition.name()))
          .text(Names.parenthesized(definition.columnNames()));
      definition
          .maxRecursionLevel()
          .forEach(level -> out.text(" MAX RECURSION LEVEL ").number(level));
    }
    out.text("]");
  }
}
