package dev.fixpoint.unresolved;

import dev.fixpoint.diagnostic.Span;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.NodeWriter;
import dev.fixpoint.plan.LogicalPlan;
import io.vavr.collection.Array;
import java.util.function.Function;

/**
 * A statement with {@code IDENTIFIER(expression)} in it, which can be parsed only once the values
 * of those expressions are known.
 */
public final class UnresolvedIdentifiers extends UnresolvedPlan {
  private final Function<Array<String>, LogicalPlan> parser;

  public UnresolvedIdentifiers(
      Array<Expression> arguments, Function<Array<String>, LogicalPlan> parser, Span span) {
    super(Array.empty(), arguments, span);
    this.parser = parser;
  }

  /** Parses the statement, given the value of each argument. */
  public LogicalPlan parseWith(Array<String> names) {
    return parser.apply(names);
  }

  @Override
  protected LogicalPlan copy(Array<LogicalPlan> children, Array<Expression> arguments) {
    return new UnresolvedIdentifiers(arguments, parser, span());
  }

  @Override
  protected void write(NodeWriter out) {
    out.list(expressions()).text(" IN ").text(span().text());
  }
}
