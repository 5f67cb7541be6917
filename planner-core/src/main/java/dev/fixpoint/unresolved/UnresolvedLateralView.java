package dev.fixpoint.unresolved;

import dev.fixpoint.diagnostic.Span;
import dev.fixpoint.expr.NodeWriter;
import dev.fixpoint.plan.LogicalPlan;
import io.vavr.collection.Array;
import io.vavr.control.Option;

/** LATERAL VIEW: each row of the child, joined to the rows that a generator makes of it. */
public final class UnresolvedLateralView extends UnresolvedUnaryPlan {
  private final boolean outer;
  private final Option<String> alias;
  private final Array<String> columnNames;

  public UnresolvedLateralView(
      UnresolvedFunction generator,
      boolean outer,
      Option<String> alias,
      Array<String> columnNames,
      LogicalPlan child,
      Span span) {
    super(child, Array.of(generator), span);
    this.outer = outer;
    this.alias = alias;
    this.columnNames = columnNames;
  }

  public UnresolvedFunction generator() {
    return (UnresolvedFunction) expressions().get(0);
  }

  /** Whether a row for which nothing is generated stays, padded with NULL. */
  public boolean isOuter() {
    return outer;
  }

  /** The qualifier of the generated columns. */
  public Option<String> alias() {
    return alias;
  }

  /** Empty if the generated columns keep their names. */
  public Array<String> columnNames() {
    return columnNames;
  }

  @Override
  public String kind() {
    return "Generate";
  }

  @Override
  LogicalPlan copy(LogicalPlan child, Slices expressions) {
    return new UnresolvedLateralView(
        (UnresolvedFunction) expressions.next(), outer, alias, columnNames, child, span());
  }

  @Override
  protected void write(NodeWriter out) {
    out.text(outer ? "OUTER " : "").expression(generator());
    if (alias.isDefined() || !columnNames.isEmpty()) {
      out.text(" AS ")
          .text(alias.map(Names::quoted).getOrElse(""))
          .text(Names.parenthesized(columnNames));
    }
  }
}
