package dev.fixpoint.builtin.support;

import dev.fixpoint.expr.Case;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.function.CallSite;
import io.vavr.collection.Array;
import java.util.function.UnaryOperator;

/** Builds the CASE that a function stands for. */
public final class Branches {
  private Branches() {}

  /**
   * Takes tests and results in turn, and then the result for when no test holds.
   *
   * @param condition makes a boolean of a test
   */
  public static Expression of(
      CallSite call, Array<Expression> parts, UnaryOperator<Expression> condition) {
    int count = parts.size() / 2;
    Array<Expression> results =
        call.coercion()
            .unify(
                Array.tabulate(count, i -> parts.get(2 * i + 1)).append(parts.last()),
                "the results of `" + call.name() + "`");
    Expression otherwise =
        parts.last().isNull() ? Literal.nullOf(results.last().type()) : results.last();
    return new Case(
        Array.tabulate(
                2 * count, i -> i % 2 == 0 ? condition.apply(parts.get(i)) : results.get(i / 2))
            .append(otherwise));
  }
}
