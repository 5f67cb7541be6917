package dev.fixpoint.cast;

import static java.util.Objects.requireNonNull;

import dev.fixpoint.expr.Call;
import dev.fixpoint.expr.Environment;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.NullBehavior;
import dev.fixpoint.expr.Routine;
import dev.fixpoint.expr.RoutineId;
import dev.fixpoint.expr.Volatility;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.TypeKind;
import dev.fixpoint.value.datetime.SpecialTimestamps;
import dev.fixpoint.value.datetime.Timestamps;
import io.vavr.collection.Array;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.LocalTime;
import org.jspecify.annotations.Nullable;

/** The casts whose result depends on when the query runs. They are calls, so nothing folds them. */
final class ClockCasts {
  private ClockCasts() {}

  static boolean isTimeToTimestamp(DataType from, DataType to) {
    return from.is(TypeKind.TIME) && (to.is(TypeKind.TIMESTAMP) || to.is(TypeKind.TIMESTAMP_NTZ));
  }

  /** A time on the current date, or a constant like 'today'; null for any other cast. */
  static @Nullable Expression cast(Expression value, DataType to) {
    if (!TemporalConversions.isDateOrTimestamp(to)
        || !(isTimeToTimestamp(value.type(), to) || isSpecialWord(value))) {
      return null;
    }
    Routine routine =
        Routine.of(RoutineId.builtin(to.name()), ClockCasts::evaluate)
            .withNulls(NullBehavior.STRICT)
            .withCanFail(false)
            .withVolatility(Volatility.CONSTANT_WITHIN_QUERY);
    return new Call(routine, Array.of(value), to)
        .withRebinder(others -> Casts.cast(others.head(), to));
  }

  private static boolean isSpecialWord(Expression value) {
    if (!value.type().is(TypeKind.STRING) || !value.isFoldable() || value.canFail()) {
      return false;
    }
    return value.constantValue() instanceof String text
        && SpecialTimestamps.resolve(text, Instant.EPOCH) != null;
  }

  private static @Nullable Object evaluate(Call call, Environment environment) {
    Object value = call.argument(0).evaluate(environment);
    if (value == null) {
      return null;
    }
    Instant now = environment.queryStart();
    LocalDateTime local =
        value instanceof LocalTime time
            ? Timestamps.local(now).with(time)
            : Timestamps.local(requireNonNull(SpecialTimestamps.resolve((String) value, now)));
    return Timestamps.valueOf(local, call.type());
  }
}
