package dev.fixpoint.analyzer.select;

import dev.fixpoint.analyzer.context.AnalysisState;
import dev.fixpoint.analyzer.expression.TimeWindowCalls;
import dev.fixpoint.builtin.Builtins;
import dev.fixpoint.cast.Casts;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.Alias;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.GeneratorCall;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.plan.Generate;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.type.CalendarInterval;
import dev.fixpoint.type.DataTypes;
import dev.fixpoint.unresolved.UnresolvedFunction;
import io.vavr.collection.Array;
import org.jspecify.annotations.Nullable;

/**
 * {@code window(time, length[, slide[, offset]])}: windows of one length, which start at the offset
 * from 1970 and then after each slide. A row is repeated for each window that holds its time.
 */
final class SlidingWindow extends TimeWindow {
  private static final long MICROS_PER_DAY = 86_400_000_000L;

  private final long length;
  private final long slide;
  private final long offset;

  SlidingWindow(UnresolvedFunction call, Array<Expression> arguments, AnalysisState state) {
    super(call, arguments, state);
    this.length = micros(arguments.get(1));
    this.slide = arguments.size() > 2 ? micros(arguments.get(2)) : length;
    this.offset = arguments.size() > 3 ? micros(arguments.get(3)) : 0;
    if (slide <= 0 || slide > length || offset <= -slide || offset >= slide) {
      throw new SqlException(
          "DATATYPE_MISMATCH",
          "a window's slide must be positive, at most its length, and longer than its offset");
    }
  }

  private static long micros(Expression duration) {
    Object value = duration instanceof Literal literal ? literal.value() : null;
    if (value instanceof Number count && duration.type().isIntegral()) {
      return count.longValue();
    }
    if (!(value instanceof String text)) {
      throw new SqlException(
          "DATATYPE_MISMATCH",
          "a window's durations are literals like '10 minutes', or microseconds");
    }
    if (Casts.cast(duration, DataTypes.CALENDAR_INTERVAL).constantValue()
            instanceof CalendarInterval interval
        && interval.months() == 0) {
      try {
        return Math.addExact(
            Math.multiplyExact(interval.days(), MICROS_PER_DAY), interval.microseconds());
      } catch (ArithmeticException e) {
        throw new SqlException("ARITHMETIC_OVERFLOW", "'" + text + "' is too long for a window", e);
      }
    }
    throw new SqlException(
        "CANNOT_PARSE_INTERVAL", "'" + text + "' is not a duration in weeks or shorter units");
  }

  @Override
  LogicalPlan addTo(LogicalPlan input, Column time, @Nullable Grouping grouping) {
    Expression now = TimeWindowCalls.toMicros(time);
    Expression sinceOffset = offset == 0 ? now : Builtins.call("-", now, Literal.of(offset));
    Expression latest =
        Builtins.call("-", now, Builtins.call("pmod", sinceOffset, Literal.of(slide)));

    Column start = state.ids().fresh("start", DataTypes.BIGINT);
    LogicalPlan started;
    if (slide == length) {
      started = extended(input, new Alias(latest, start));
    } else {
      Expression earliest = Builtins.call("-", now, Literal.of(length - 1));
      Expression starts = Builtins.call("sequence", latest, earliest, Literal.of(-slide));
      started =
          new Generate((GeneratorCall) Builtins.call("explode", starts), Array.of(start), input);
    }
    return withBounds(
        started,
        TimeWindowCalls.fromMicros(start, time.type()),
        TimeWindowCalls.fromMicros(Builtins.call("+", start, Literal.of(length)), time.type()));
  }
}
