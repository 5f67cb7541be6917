package dev.fixpoint.expr;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Evaluates the calls that {@link Expressions} builds. */
final class OperatorEvaluation {
  private OperatorEvaluation() {}

  static @Nullable Object evaluate(Call call, Environment environment) {
    return switch (call.operator()) {
      case COALESCE -> firstNotNull(call, environment);
      case MAKE_STRUCT, MAKE_ARRAY -> all(call, environment);
      case IS_NULL -> call.argument(0).evaluate(environment) == null;
      case IS_NOT_NULL -> call.argument(0).evaluate(environment) != null;
      case NULL_SAFE_EQUAL ->
          call.argument(0)
                  .type()
                  .compareNullsFirst(
                      call.argument(0).evaluate(environment),
                      call.argument(1).evaluate(environment))
              == 0;
      default -> {
        Object first = call.argument(0).evaluate(environment);
        yield first == null ? null : onValue(first, call, environment);
      }
    };
  }

  private static @Nullable Object onValue(Object first, Call call, Environment environment) {
    return switch (call.operator()) {
      case NOT -> !(Boolean) first;
      case IN -> isInList(first, call, environment);
      case STRUCT_FIELD -> ((List<?>) first).get(Expressions.positionOf(call));
      default -> {
        Object second = call.argument(1).evaluate(environment);
        yield second == null
            ? null
            : holds(call.operator(), call.argument(0).type().compare(first, second));
      }
    };
  }

  private static boolean holds(Operator comparison, int order) {
    return switch (comparison) {
      case EQUAL -> order == 0;
      case LESS -> order < 0;
      case LESS_OR_EQUAL -> order <= 0;
      case GREATER -> order > 0;
      case GREATER_OR_EQUAL -> order >= 0;
      default -> throw new IllegalArgumentException(comparison + " is not a comparison");
    };
  }

  private static @Nullable Boolean isInList(Object value, Call call, Environment environment) {
    boolean unknown = false;
    for (int i = 1; i < call.arguments().size(); i++) {
      Object candidate = call.argument(i).evaluate(environment);
      if (candidate == null) {
        unknown = true;
      } else if (call.argument(0).type().compare(value, candidate) == 0) {
        return true;
      }
    }
    return unknown ? null : false;
  }

  private static @Nullable Object firstNotNull(Call call, Environment environment) {
    Object value = null;
    for (int i = 0; value == null && i < call.arguments().size(); i++) {
      value = call.argument(i).evaluate(environment);
    }
    return value;
  }

  private static List<@Nullable Object> all(Call call, Environment environment) {
    List<@Nullable Object> values = new ArrayList<>(call.arguments().size());
    for (Expression argument : call.arguments()) {
      values.add(argument.evaluate(environment));
    }
    return values;
  }
}
