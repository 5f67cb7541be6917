package dev.fixpoint.facts;

import dev.fixpoint.expr.AggregateCall;
import dev.fixpoint.expr.Alias;
import dev.fixpoint.expr.And;
import dev.fixpoint.expr.Call;
import dev.fixpoint.expr.Case;
import dev.fixpoint.expr.Cast;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.Or;
import dev.fixpoint.expr.Parameter;
import dev.fixpoint.expr.SortOrder;
import dev.fixpoint.expr.WindowCall;
import dev.fixpoint.expr.WindowOnlyCall;
import dev.fixpoint.plan.Barrier;
import dev.fixpoint.plan.Filter;
import dev.fixpoint.plan.JoinPlan;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Subquery;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.tree.support.DeepStack;
import io.vavr.collection.Array;

/**
 * Tells what may be evaluated on the rows that a {@link Barrier} hides: an expression that reveals
 * nothing of its arguments but by its value.
 *
 * <p>It is not enough that it cannot fail. A user's function may record what it sees, a regular
 * expression may hit a limit for some texts, and an engine may overflow where Spark does not. So
 * the routines that qualify are listed, as in PostgreSQL.
 */
public final class Leakproof {
  private static final Array<String> FUNCTIONS =
      Array.of(
          "between",
          "startswith",
          "endswith",
          "contains",
          "upper",
          "lower",
          "length",
          "year",
          "month",
          "day");

  private Leakproof() {}

  public static boolean holdsFor(Expression expression) {
    return !expression.exists(node -> !isLeakproofNode(node));
  }

  /** Whether a plan would reveal nothing even if an engine ignored its barriers. */
  public static boolean holdsFor(LogicalPlan plan) {
    return !plan.contains(Trait.BARRIER) || !mayLeak(plan, false);
  }

  /** Whether an IN or EXISTS subquery would reveal nothing of any row that it is computed for. */
  public static boolean holdsForAllOf(Subquery subquery) {
    return !subquery.exists(Leakproof::mayLeak)
        && !mayLeak(subquery.plan(), false)
        && !subquery.canFail();
  }

  /**
   * The conditions of an innermost barrier are what hides the rows. The values that it computes
   * still count, since pushdown would inline them into a condition from outside.
   */
  private static boolean mayLeak(LogicalPlan plan, boolean isInnermost) {
    if (DeepStack.isNeededFor(plan.height())) {
      return DeepStack.call(() -> mayLeak(plan, isInnermost));
    }
    boolean hidesRows = isInnermost && (plan instanceof Filter || plan instanceof JoinPlan);
    if (!hidesRows && plan.expressions().exists(root -> root.exists(Leakproof::mayLeak))) {
      return true;
    }
    boolean isBelowInnermost =
        isInnermost
            || (plan instanceof Barrier barrier && !barrier.child().contains(Trait.BARRIER));
    return plan.children()
        .appendAll(plan.subqueries())
        .exists(input -> mayLeak(input, isBelowInnermost));
  }

  /** An aggregate or window function needs its whole input, so no engine pushes it down. */
  private static boolean mayLeak(Expression node) {
    return !(isLeakproofNode(node)
        || node instanceof Alias
        || node instanceof SortOrder
        || node instanceof AggregateCall
        || node instanceof WindowCall
        || node instanceof WindowOnlyCall
        || (node instanceof Subquery subquery && subquery.kind() != Subquery.Kind.SCALAR));
  }

  private static boolean isLeakproofNode(Expression node) {
    if (node instanceof Call call) {
      return call.id().isBuiltin() && !call.canFail() && call.isDeterministic() && isListed(call);
    }
    if (node instanceof Cast cast) {
      return !cast.rejectsSomeValues();
    }
    return node instanceof Column
        || node instanceof Literal
        || node instanceof Parameter
        || node instanceof And
        || node instanceof Or
        || node instanceof Case;
  }

  private static boolean isListed(Call call) {
    return switch (call.operator()) {
      case NULL_SAFE_EQUAL, NOT, IS_NULL, IS_NOT_NULL, IN, COALESCE, STRUCT_FIELD -> true;
      case LIKE -> call.argument(1) instanceof Literal;
      case REMAINDER -> !call.type().isFloatingPoint();
      case FUNCTION -> FUNCTIONS.exists(call::isBuiltin);
      default -> call.operator().isComparison();
    };
  }
}
