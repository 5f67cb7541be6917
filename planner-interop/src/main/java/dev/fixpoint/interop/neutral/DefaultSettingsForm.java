package dev.fixpoint.interop.neutral;

import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.AggregateCall;
import dev.fixpoint.expr.Alias;
import dev.fixpoint.expr.Cast;
import dev.fixpoint.expr.ColumnIds;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.NamedExpression;
import dev.fixpoint.expr.RoutineCall;
import dev.fixpoint.expr.WindowCall;
import dev.fixpoint.limit.Deadline;
import dev.fixpoint.plan.Aggregate;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Project;
import dev.fixpoint.plan.support.PlanIds;
import dev.fixpoint.settings.Settings;
import io.vavr.collection.Array;
import org.jspecify.annotations.Nullable;

/**
 * Says in ANSI mode and in UTC what a plan's casts and calls mean under their own settings, since
 * the engine that gets the plan has no such settings.
 *
 * <pre>
 * hour[Europe/Oslo](t)  →  hour(from_utc_timestamp(t, 'Europe/Oslo'))
 * a /[lenient] b        →  try_divide(a, b)
 * </pre>
 *
 * What has no such form stays as it is, and the writer refuses it.
 */
public final class DefaultSettingsForm {
  private DefaultSettingsForm() {}

  public static LogicalPlan of(LogicalPlan plan, Deadline deadline) {
    LogicalPlan scalars =
        plan.transformAllExpressions(
            expression -> {
              deadline.check();
              return of(expression);
            });
    ColumnIds ids = PlanIds.after(plan);
    return scalars.transformUpWithSubqueries(
        node -> node instanceof Aggregate aggregate ? withWrappingSums(aggregate, ids) : node);
  }

  /** Takes an expression whose children are rewritten already. */
  static Expression of(Expression expression) {
    if (expression instanceof WindowCall window) {
      Expression function = of(window.function());
      return function == window.function()
          ? window
          : new WindowCall(function, window.partitionBy(), window.orderBy(), window.frame());
    }
    Settings variant = variantOf(expression);
    if (variant.equals(Settings.DEFAULT)) {
      return expression;
    }
    Expression form = constant(expression);
    if (form == null && variant.equals(variant.variant(true, true))) {
      form = variant.isUtc() ? LenientForms.of(expression) : ZonedForms.of(expression, variant);
    }
    return form != null && form.type().equals(expression.type()) ? form : expression;
  }

  private static Settings variantOf(Expression expression) {
    if (expression instanceof Cast cast) {
      return cast.settings();
    }
    return expression instanceof RoutineCall call && call.id().isBuiltin()
        ? call.id().settings()
        : Settings.DEFAULT;
  }

  private static @Nullable Literal constant(Expression expression) {
    try {
      return expression.isFoldable()
          ? new Literal(expression.constantValue(), expression.type())
          : null;
    } catch (SqlException failure) {
      if (failure.isRecoverable()) {
        return null;
      }
      throw failure;
    }
  }

  /** A sum of bigints that wraps is the exact sum, wrapped once at the end. */
  private static LogicalPlan withWrappingSums(Aggregate aggregate, ColumnIds ids) {
    if (!aggregate.aggregates().exists(DefaultSettingsForm::isWrappingSum)) {
      return aggregate;
    }
    Array<Alias> exact =
        aggregate
            .aggregates()
            .map(
                each ->
                    isWrappingSum(each)
                        ? ids.alias(
                            LenientForms.exactSum((AggregateCall) each.expression()), "exact")
                        : each);
    Array<NamedExpression> results =
        aggregate
            .aggregates()
            .zipWith(
                exact,
                (given, sum) ->
                    given == sum
                        ? given.column()
                        : new Alias(
                            LenientForms.wrapped(sum.column(), given.type()), given.column()));
    return new Project(
        aggregate.keys().<NamedExpression>map(NamedExpression::column).appendAll(results),
        aggregate.withAggregates(exact));
  }

  private static boolean isWrappingSum(Alias aggregate) {
    return aggregate.expression() instanceof AggregateCall call
        && !variantOf(call).isAnsi()
        && call.id().name().equals("sum")
        && call.type().isIntegral();
  }
}
