package dev.fixpoint.builtin.temporal;

import static dev.fixpoint.cast.TypeFamily.ANY_TIME;
import static dev.fixpoint.cast.TypeFamily.ANY_TIMESTAMP;
import static dev.fixpoint.cast.TypeFamily.oneOf;
import static dev.fixpoint.type.DataTypes.DATE;

import dev.fixpoint.type.IntervalType.Unit;
import dev.fixpoint.type.TypePattern;
import dev.fixpoint.value.datetime.Times;
import dev.fixpoint.value.datetime.Timestamps;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.ZoneId;
import java.time.temporal.ChronoField;
import java.time.temporal.IsoFields;
import java.time.temporal.Temporal;
import java.time.temporal.TemporalField;
import java.time.temporal.WeekFields;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The fields of dates, times and intervals, each with the names that {@code extract} takes. */
enum DateTimeField {
  YEAR(Unit.YEAR, ChronoField.YEAR, "Y", "YEARS", "YR", "YRS"),
  YEAROFWEEK(null, IsoFields.WEEK_BASED_YEAR),
  QUARTER(null, IsoFields.QUARTER_OF_YEAR, "QTR"),
  MONTH(Unit.MONTH, ChronoField.MONTH_OF_YEAR, "MON", "MONS", "MONTHS"),
  WEEK(null, IsoFields.WEEK_OF_WEEK_BASED_YEAR, "W", "WEEKS"),
  DAY(Unit.DAY, ChronoField.DAY_OF_MONTH, "D", "DAYS"),
  DAYOFWEEK(null, WeekFields.SUNDAY_START.dayOfWeek(), "DOW"),
  DAYOFWEEK_ISO(null, ChronoField.DAY_OF_WEEK, "DOW_ISO"),
  DOY(null, ChronoField.DAY_OF_YEAR),
  HOUR(Unit.HOUR, ChronoField.HOUR_OF_DAY, "H", "HOURS", "HR", "HRS"),
  MINUTE(Unit.MINUTE, ChronoField.MINUTE_OF_HOUR, "M", "MIN", "MINS", "MINUTES"),
  SECOND(Unit.SECOND, ChronoField.SECOND_OF_MINUTE, "S", "SEC", "SECONDS", "SECS");

  private final @Nullable Unit intervalUnit;
  private final TemporalField field;
  private final List<String> aliases;

  DateTimeField(@Nullable Unit intervalUnit, TemporalField field, String... aliases) {
    this.intervalUnit = intervalUnit;
    this.field = field;
    this.aliases = List.of(aliases);
  }

  static @Nullable DateTimeField find(String name) {
    String upper = name.toUpperCase(Locale.ROOT);
    for (DateTimeField candidate : values()) {
      if (candidate.name().equals(upper) || candidate.aliases.contains(upper)) {
        return candidate;
      }
    }
    return null;
  }

  /** Null for a field that no interval has. */
  @Nullable Unit intervalUnit() {
    return intervalUnit;
  }

  boolean isOnClock() {
    return field.isTimeBased();
  }

  /** What a value must be to have this field, intervals aside. */
  TypePattern source() {
    return isOnClock() ? oneOf(ANY_TIMESTAMP, ANY_TIME) : DATE;
  }

  int of(Object value, ZoneId zone) {
    return temporal(value, zone).get(field);
  }

  /** The seconds of the minute with their fraction, which SECOND itself leaves out. */
  static BigDecimal exactSeconds(Object value, int scale, ZoneId zone) {
    Temporal temporal = temporal(value, zone);
    BigDecimal fraction =
        BigDecimal.valueOf(temporal.get(ChronoField.NANO_OF_SECOND), Times.MAX_PRECISION);
    return fraction
        .add(BigDecimal.valueOf(SECOND.of(temporal, zone)))
        .setScale(scale, RoundingMode.DOWN);
  }

  private static Temporal temporal(Object value, ZoneId zone) {
    return value instanceof Instant ? Timestamps.local(value, zone) : (Temporal) value;
  }
}
