package dev.fixpoint.optimizer.regroup;

import dev.fixpoint.builtin.Builtins;
import dev.fixpoint.cast.Casts;
import dev.fixpoint.expr.AggregateCall;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.DataTypes;
import dev.fixpoint.type.TypeKind;
import io.vavr.collection.Array;
import org.jspecify.annotations.Nullable;

/**
 * A count, exact sum, minimum or maximum, which can be computed in steps: of some rows first, and
 * then of those partial results.
 *
 * <p>A partial sum has at least ten more digits than its values and is never a BIGINT sum of
 * BIGINTs, so that values of opposite signs cannot overflow it where the whole sum fits.
 *
 * @param value the literal 1 for a count
 * @param filter which rows take part
 */
public record Measure(Kind kind, Expression value, Expression filter) {
  /** The function. */
  public enum Kind {
    COUNT,
    SUM,
    MIN,
    MAX
  }

  private static final DataType WIDE_INTEGER = DataTypes.decimal(20, 0);

  public boolean countsDuplicates() {
    return kind == Kind.COUNT || kind == Kind.SUM;
  }

  /**
   * The call for one step.
   *
   * @param partial the result of the step before, or null for the first
   * @param weights each row stands for as many as their product
   * @param condition what is still to be applied of the filter
   */
  public AggregateCall step(
      @Nullable Column partial, Array<Expression> weights, Expression condition) {
    Expression input = partial == null ? value : partial;
    AggregateCall call =
        switch (kind) {
          case MIN -> aggregate("min", input);
          case MAX -> aggregate("max", input);
          case COUNT -> partial == null ? count(weights) : count(weights.prepend(partial));
          case SUM ->
              aggregate(
                  "sum",
                  weights.isEmpty()
                      ? widened(input)
                      : Builtins.call("*", asDecimal(input), product(weights)));
        };
    return call.withFilter(condition);
  }

  /** Counts rows, each as the product of the weights. With weights it is NULL for no rows. */
  public static AggregateCall count(Array<Expression> weights) {
    return weights.isEmpty()
        ? aggregate("count", Literal.of(1))
        : aggregate("sum", product(weights));
  }

  private static Expression product(Array<Expression> factors) {
    return factors.reduce((first, second) -> Builtins.call("*", first, second));
  }

  private static Expression widened(Expression value) {
    return value.type().is(TypeKind.BIGINT) ? asDecimal(value) : value;
  }

  private static Expression asDecimal(Expression value) {
    return value.type().isIntegral()
        ? Casts.implicit(
            value, value.type().is(TypeKind.BIGINT) ? WIDE_INTEGER : DataTypes.decimal(10, 0))
        : value;
  }

  private static AggregateCall aggregate(String name, Expression argument) {
    return (AggregateCall) Builtins.call(name, argument);
  }
}
