package dev.fixpoint.testkit.generate;

import dev.fixpoint.expr.Expression;
import dev.fixpoint.type.DataType;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * One way to build an expression, and how often it is chosen against the other forms' weights.
 *
 * @param gives the types that it can be asked for; a result of another type is cast
 */
record ExpressionForm(
    Predicate<DataType> gives, int weight, BiFunction<ExpressionDraw, DataType, Expression> make) {
  static ExpressionForm of(DataType type, int weight, Function<ExpressionDraw, Expression> make) {
    return new ExpressionForm(type::equals, weight, (terms, wanted) -> make.apply(terms));
  }
}
