package dev.fixpoint.write;

import dev.fixpoint.catalog.TableColumn;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.Call;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Expressions;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.NullBehavior;
import dev.fixpoint.expr.Operator;
import dev.fixpoint.expr.Routine;
import dev.fixpoint.expr.RoutineId;
import io.vavr.collection.Array;

/**
 * The check on a value for a NOT NULL column: {@code coalesce(value,
 * not_null_violation('column'))}. As a coalesce, the optimizer removes it wherever the value cannot
 * be NULL.
 */
public final class NotNullCheck {
  private static final Routine VIOLATION =
      Routine.of(
              RoutineId.builtin("not_null_violation"),
              (call, environment) -> {
                throw new SqlException(
                    "NOT_NULL_ASSERT_VIOLATION",
                    "the column `" + call.argument(0).evaluate(environment) + "` cannot hold NULL");
              })
          .withNulls(NullBehavior.NEVER_NULL);

  private NotNullCheck() {}

  /** Whether an expression is such a check, on its first child. */
  public static boolean isCheck(Expression expression) {
    return expression.is(Operator.COALESCE)
        && expression.children().size() == 2
        && expression.children().last().isBuiltin(VIOLATION.name());
  }

  /** The value, checked if the column is NOT NULL. */
  public static Expression of(Expression value, TableColumn column) {
    if (column.isNullable()) {
      return value;
    }
    Call violation = new Call(VIOLATION, Array.of(Literal.of(column.name())), value.type());
    return Expressions.coalesce(Array.of(value, violation));
  }
}
