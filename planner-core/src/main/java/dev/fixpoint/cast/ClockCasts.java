package dev.fixpoint.cast;

import dev.fixpoint.expr.Call;
import dev.fixpoint.expr.Cast;
import dev.fixpoint.expr.Environment;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.NullBehavior;
import dev.fixpoint.expr.Routine;
import dev.fixpoint.expr.RoutineId;
import dev.fixpoint.expr.Volatility;
import dev.fixpoint.settings.Settings;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.DataTypes;
import dev.fixpoint.type.TypeKind;
import dev.fixpoint.value.datetime.SpecialTimestamps;
import io.vavr.collection.Array;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;

/** The casts whose result depends on when the query runs. They are calls, so nothing folds them. */
final class ClockCasts {
  private ClockCasts() {}

  static boolean isTimeToTimestamp(DataType from, DataType to) {
    return from.is(TypeKind.TIME) && (to.is(TypeKind.TIMESTAMP) || to.is(TypeKind.TIMESTAMP_NTZ));
  }

  /** A time on the current date, or a constant like 'today'; null for any other cast. */
  static @Nullable Expression cast(Expression value, DataType to, Settings settings) {
    if (!TemporalConversions.isDateOrTimestamp(to)
        || !(isTimeToTimestamp(value.type(), to) || isSpecialWord(value))) {
      return null;
    }
    Routine routine =
        Routine.of(
                RoutineId.builtin(to.name()).under(settings.variant(false, true)),
                ClockCasts::evaluate)
            .withNulls(NullBehavior.IFF_NULL_ARGUMENT)
            .withCanFail(false)
            .withVolatility(Volatility.CONSTANT_WITHIN_QUERY);
    return new Call(routine, Array.of(value), to)
        .withRebinder(others -> Casts.of(others.head(), to, Cast.Mode.EXPLICIT, settings));
  }

  private static boolean isSpecialWord(Expression value) {
    if (!value.type().is(TypeKind.STRING) || !value.isFoldable() || value.canFail()) {
      return false;
    }
    return value.constantValue() instanceof String text
        && SpecialTimestamps.valueOf(text, DataTypes.TIMESTAMP, Instant.EPOCH, ZoneOffset.UTC)
            != null;
  }

  private static @Nullable Object evaluate(Call call, Environment environment) {
    Object value = call.argument(0).evaluate(environment);
    if (value == null) {
      return null;
    }
    Instant now = environment.queryStart();
    ZoneId zone = call.id().settings().zone();
    if (value instanceof LocalTime time) {
      LocalDateTime today =
          LocalDate.ofInstant(now, zone).atTime(time.truncatedTo(ChronoUnit.MICROS));
      return call.type().is(TypeKind.TIMESTAMP) ? today.atZone(zone).toInstant() : today;
    }
    return SpecialTimestamps.valueOf((String) value, call.type(), now, zone);
  }
}
