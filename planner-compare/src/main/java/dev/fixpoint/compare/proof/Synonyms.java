package dev.fixpoint.compare.proof;

import static java.util.Objects.requireNonNull;

import dev.fixpoint.builtin.Builtins;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.WindowCall;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.type.TypeKind;
import io.vavr.collection.Array;
import java.util.Map;

/** Gives one spelling to the built-in calls that are different routines with the same meaning. */
final class Synonyms {
  private static final Map<String, String> FUNCTIONS_OF_FIELDS =
      Map.of(
          "YEAR",
          "year",
          "QUARTER",
          "quarter",
          "MONTH",
          "month",
          "WEEK",
          "weekofyear",
          "DAY",
          "day",
          "DAYOFWEEK",
          "dayofweek",
          "DOY",
          "dayofyear");

  private Synonyms() {}

  static LogicalPlan unify(LogicalPlan plan) {
    return plan.transformAllExpressions(Synonyms::unify);
  }

  private static Expression unify(Expression expression) {
    Array<Expression> children = expression.children();
    if (expression.isBuiltin("extract")
        && children.last().type().is(TypeKind.DATE)
        && children.head() instanceof Literal field
        && FUNCTIONS_OF_FIELDS.containsKey(String.valueOf(field.value()))) {
      return Builtins.call(
          requireNonNull(FUNCTIONS_OF_FIELDS.get(String.valueOf(field.value()))), children.last());
    } else if (expression instanceof WindowCall call
        && call.function().isBuiltin("nth_value")
        && call.function().children().tail().equals(Array.of(Literal.of(1)))) {
      return new WindowCall(
          Builtins.call("first", call.function().children().head()),
          call.partitionBy(),
          call.orderBy(),
          call.frame());
    }
    return expression;
  }
}
