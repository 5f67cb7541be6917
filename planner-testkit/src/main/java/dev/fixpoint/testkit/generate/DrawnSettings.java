package dev.fixpoint.testkit.generate;

import dev.fixpoint.builtin.Builtins;
import dev.fixpoint.cast.Casts;
import dev.fixpoint.cast.Coercion;
import dev.fixpoint.compare.rows.TypeValues;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.AggregateCall;
import dev.fixpoint.expr.Call;
import dev.fixpoint.expr.Cast;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Lambda;
import dev.fixpoint.expr.Operator;
import dev.fixpoint.expr.RoutineCall;
import dev.fixpoint.expr.WindowCall;
import dev.fixpoint.function.Extractions;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.settings.Settings;
import dev.fixpoint.settings.Switch;
import dev.fixpoint.type.DataType;
import io.vavr.collection.Array;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;

/**
 * Binds a generated plan's casts and built-in calls again under other settings: ANSI mode off, a
 * zone with daylight saving, or both. A call whose type would change keeps its default form, so a
 * plan can mix both, as one does that reads a view with settings of its own.
 */
final class DrawnSettings {
  private static final Settings LENIENT = Settings.DEFAULT.withAnsi(false);

  /** Both change their clocks on 2020-03-08 and on 2020-11-01; Havana does so at midnight. */
  private static final Array<ZoneId> ZONES =
      Array.of("America/Los_Angeles", "America/Havana").map(ZoneId::of);

  static final Array<Settings> STANDARD =
      ZONES
          .flatMap(zone -> Array.of(Settings.DEFAULT.withZone(zone), LENIENT.withZone(zone)))
          .append(LENIENT)
          .append(LENIENT.with(Switch.LAST_MAP_KEY_WINS));

  private final Settings settings;

  private DrawnSettings(Settings settings) {
    this.settings = settings;
  }

  static LogicalPlan bind(LogicalPlan plan, Settings settings) {
    return settings.equals(Settings.DEFAULT)
        ? plan
        : plan.transformAllExpressions(new DrawnSettings(settings)::variantOrSame);
  }

  /** The values of a type, with those around the changes of the clocks among its edges. */
  static TypeValues withClockChanges(TypeValues values, DataType type) {
    Array<LocalDateTime> times =
        Array.of(
                "03-08T00:30",
                "03-08T01:30",
                "03-08T02:30",
                "03-08T03:30",
                "03-07T10:30",
                "11-01T04:30",
                "11-01T05:30",
                "11-01T09:30",
                "11-02T07:30")
            .map(time -> LocalDateTime.parse("2020-" + time));
    Array<Object> more =
        switch (type.kind()) {
          case DATE -> Array.of(LocalDate.of(2020, 3, 8), LocalDate.of(2020, 11, 1));
          case TIMESTAMP_NTZ -> Array.narrow(times.take(4));
          case TIMESTAMP -> times.drop(4).map(time -> time.toInstant(ZoneOffset.UTC));
          default -> Array.empty();
        };
    return new TypeValues(values.common(), values.edges().appendAll(more));
  }

  private Expression variantOrSame(Expression expression) {
    try {
      Expression variant = rebound(expression);
      boolean fits =
          variant.getClass() == expression.getClass()
              && variant.type().equals(expression.type())
              && variant.children().equals(expression.children());
      return fits && !variant.equals(expression) ? variant : expression;
    } catch (SqlException refusedUnderTheseSettings) {
      return expression;
    }
  }

  private Expression rebound(Expression expression) {
    if (expression instanceof Cast cast) {
      return Casts.of(cast.child(), cast.type(), cast.mode(), settings);
    }
    if (expression instanceof WindowCall window) {
      return new WindowCall(
          variantOrSame(window.function()), window.partitionBy(), window.orderBy(), window.frame());
    }
    if (expression instanceof Call access && access.is(Operator.ARRAY_ELEMENT)) {
      return Extractions.extract(
          access.argument(0), access.argument(1), Coercion.ANSI.under(settings));
    }
    if (!(expression instanceof RoutineCall call)
        || !call.id().isBuiltin()
        || call.arguments().exists(Lambda.class::isInstance)) {
      return expression;
    }
    Expression bound =
        Builtins.call(settings, call.id().name(), call.arguments().toJavaArray(Expression[]::new));
    if (!(bound instanceof RoutineCall variant && variant.id().isVariant())) {
      return expression;
    }
    return call instanceof AggregateCall aggregate && variant instanceof AggregateCall other
        ? other.withDistinct(aggregate.isDistinct()).withFilter(aggregate.filter())
        : variant;
  }
}
