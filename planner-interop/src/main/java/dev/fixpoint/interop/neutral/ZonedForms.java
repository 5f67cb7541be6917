package dev.fixpoint.interop.neutral;

import static dev.fixpoint.builtin.Builtins.call;

import dev.fixpoint.builtin.Builtins;
import dev.fixpoint.cast.Casts;
import dev.fixpoint.expr.Call;
import dev.fixpoint.expr.Case;
import dev.fixpoint.expr.Cast;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Expressions;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.settings.Settings;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.TypeKind;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.zone.ZoneOffsetTransition;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The casts and calls of a session's zone, in terms of those of UTC. A timestamp is moved to where
 * the clocks of UTC show what the zone's do, and a result is moved back. Each method gives null
 * where there is no such form.
 */
final class ZonedForms {
  private static final Set<String> READING_CLOCKS =
      Set.of("extract", "hour", "minute", "second", "months_between", "timestampdiff");
  private static final Set<String> WHOLE_DAYS =
      Set.of("YEAR", "YYYY", "YY", "QUARTER", "MONTH", "MM", "MON", "WEEK", "DAY", "DD");
  private static final long MICROS_PER_DAY = 86_400_000_000L;

  private final ZoneId zone;

  /** The variant without its zone. */
  private final Settings rest;

  private ZonedForms(Settings variant) {
    this.zone = variant.zone();
    this.rest = variant.variant(true, false);
  }

  static @Nullable Expression of(Expression zoned, Settings variant) {
    ZonedForms forms = new ZonedForms(variant);
    if (zoned instanceof Cast cast) {
      return forms.cast(cast.child(), cast.type(), cast.mode());
    }
    return zoned instanceof Call call ? forms.scalar(call) : null;
  }

  /** A text is left alone, since it may name a zone of its own. */
  private @Nullable Expression cast(Expression value, DataType to, Cast.Mode mode) {
    if (value.type().is(TypeKind.TIMESTAMP)) {
      return DefaultSettingsForm.of(Casts.of(onClock(value), to, mode, rest));
    }
    boolean isLocal =
        value.type().is(TypeKind.TIMESTAMP_NTZ)
            || (value.type().is(TypeKind.DATE) && hasPlainMidnights());
    return isLocal ? fromClock(Casts.cast(value, to)) : null;
  }

  private @Nullable Expression scalar(Call call) {
    String name = call.id().name();
    Array<Expression> arguments = call.arguments();
    if (READING_CLOCKS.contains(name)
        || (name.equals("-") && call.argument(1).type().is(TypeKind.TIMESTAMP))) {
      return onClocks(name, arguments);
    }
    return switch (name) {
      case "current_date", "localtimestamp" ->
          Casts.cast(onClock(call("current_timestamp")), call.type());
      case "date_format" -> namesNoZone(call.argument(1)) ? onClocks(name, arguments) : null;
      case "from_unixtime" ->
          namesNoZone(call.argument(1))
              ? onClocks(
                  "date_format", arguments.update(0, call("timestamp_seconds", call.argument(0))))
              : null;
      case "date_trunc" ->
          text(call.argument(0)).exists(unit -> WHOLE_DAYS.contains(unit.toUpperCase(Locale.ROOT)))
                  && hasPlainMidnights()
              ? fromClock(onClocks(name, arguments))
              : null;
      case "to_timestamp", "to_timestamp_ltz", "try_to_timestamp" ->
          namesNoZone(call.argument(1)) ? fromClock(inUtc(name, arguments)) : null;
      case "to_date", "try_to_date" ->
          namesNoZone(call.argument(1)) && hasPlainMidnights() ? inUtc(name, arguments) : null;
      case "unix_timestamp", "to_unix_timestamp" ->
          namesNoZone(call.argument(1))
              ? call(name, fromClock(inUtc("to_timestamp", arguments)))
              : null;
      case "make_timestamp", "make_timestamp_ltz", "try_make_timestamp", "try_make_timestamp_ltz" ->
          fromClock(inUtc(name, arguments));
      case "convert_timezone" -> inUtc(name, arguments.prepend(Literal.of(zone.getId())));
      case "+", "-" -> moved(call);
      case "store" ->
          text(call.argument(1)).exists(type -> !type.contains("char("))
              ? cast(call.argument(0), call.type(), Cast.Mode.EXPLICIT)
              : null;
      default -> null;
    };
  }

  /** Months and whole days move the clock. What is less than a day is elapsed time. */
  private @Nullable Expression moved(Call call) {
    String sign = call.id().name();
    Expression start = call.argument(0);
    Expression amount = call.argument(1);
    if (!start.type().is(TypeKind.TIMESTAMP) || !call.isDeterministic()) {
      return null;
    }
    if (amount.type().is(TypeKind.YEAR_MONTH_INTERVAL)) {
      return byCalendar(sign, start, amount);
    }
    if (!(amount instanceof Literal constant && constant.value() instanceof Long micros)) {
      return null;
    }
    long elapsed = micros % MICROS_PER_DAY;
    Expression days =
        micros == elapsed
            ? start
            : byCalendar(sign, start, new Literal(micros - elapsed, amount.type()));
    return elapsed == 0 ? days : call(sign, days, new Literal(elapsed, amount.type()));
  }

  /** A time that the clocks show twice keeps the offset of the start, if that is one of the two. */
  private Expression byCalendar(String sign, Expression start, Expression amount) {
    Expression clock = call(sign, onClock(start), amount);
    Expression sameOffset =
        amount.type().is(TypeKind.DAY_TIME_INTERVAL)
            ? call(sign, start, amount)
            : call("+", start, call("-", clock, onClock(start)));
    return Case.of(Expressions.equal(onClock(sameOffset), clock), sameOffset, fromClock(clock));
  }

  private Expression onClocks(String name, Array<Expression> arguments) {
    return inUtc(
        name, arguments.map(each -> each.type().is(TypeKind.TIMESTAMP) ? onClock(each) : each));
  }

  private Expression inUtc(String name, Array<Expression> arguments) {
    return DefaultSettingsForm.of(
        Builtins.call(rest, name, arguments.toJavaArray(Expression[]::new)));
  }

  private Expression onClock(Expression timestamp) {
    return call("from_utc_timestamp", timestamp, Literal.of(zone.getId()));
  }

  private Expression fromClock(Expression clock) {
    return call("to_utc_timestamp", clock, Literal.of(zone.getId()));
  }

  private static boolean namesNoZone(Expression pattern) {
    return text(pattern)
        .exists(letters -> letters.chars().noneMatch(c -> "VvzOXxZ".indexOf(c) >= 0));
  }

  private static Option<String> text(Expression value) {
    return value instanceof Literal constant && constant.value() instanceof String text
        ? Option.some(text)
        : Option.none();
  }

  /** Whether each day starts once, at midnight or at the end of a gap that starts then. */
  private boolean hasPlainMidnights() {
    boolean listedArePlain =
        zone.getRules().getTransitions().stream().allMatch(ZonedForms::sparesMidnight);
    return listedArePlain
        && zone.getRules().getTransitionRules().stream()
            .allMatch(rule -> sparesMidnight(rule.createTransition(LocalDate.EPOCH.getYear())));
  }

  private static boolean sparesMidnight(ZoneOffsetTransition change) {
    LocalDateTime first = change.isGap() ? change.getDateTimeBefore() : change.getDateTimeAfter();
    LocalDateTime end = first.plus(change.getDuration().abs());
    return first.toLocalTime().equals(LocalTime.MIDNIGHT)
        ? change.isGap() && end.isBefore(first.plusDays(1))
        : !end.isAfter(first.toLocalDate().plusDays(1).atStartOfDay());
  }
}
