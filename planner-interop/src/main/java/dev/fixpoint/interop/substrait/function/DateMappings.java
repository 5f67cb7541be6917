package dev.fixpoint.interop.substrait.function;

import static dev.fixpoint.interop.substrait.message.Extension.DATETIME;
import static dev.fixpoint.type.DataTypes.BIGINT;
import static dev.fixpoint.type.DataTypes.DATE;
import static dev.fixpoint.type.DataTypes.INT;
import static dev.fixpoint.type.DataTypes.TIMESTAMP;
import static dev.fixpoint.type.DataTypes.TIMESTAMP_NTZ;

import dev.fixpoint.interop.substrait.message.Declared;
import dev.fixpoint.interop.substrait.message.Value;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.IntervalType;
import dev.fixpoint.type.TypeKind;
import io.vavr.collection.Array;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The fields of dates and timestamps, and arithmetic on them. The time zone is always UTC. */
final class DateMappings {
  private static final Value UTC = RexOperators.text("UTC");
  private static final long MICROS_PER_DAY = TimeUnit.DAYS.toMicros(1);

  /** The standard's name for each field that a function of Spark gives. */
  private static final Map<String, String> FIELDS =
      Map.of(
          "year", "YEAR",
          "quarter", "QUARTER",
          "month", "MONTH",
          "day", "DAY",
          "dayofyear", "DAY_OF_YEAR",
          "dayofweek", "SUNDAY_DAY_OF_WEEK",
          "weekofyear", "ISO_WEEK",
          "hour", "HOUR",
          "minute", "MINUTE",
          "second", "SECOND");

  private static final Set<String> CLOCK_FIELDS = Set.of("HOUR", "MINUTE", "SECOND");

  /** The fields that EXTRACT calls as the standard does. Its SECOND has a fraction. */
  private static final Set<String> EXTRACTED =
      Set.of("YEAR", "QUARTER", "MONTH", "DAY", "HOUR", "MINUTE");

  private DateMappings() {}

  static void addTo(Map<String, MappedCall.Translation> table) {
    FIELDS.forEach((name, field) -> table.put(name, use -> extract(field, use, 0)));
    table.put(
        "extract",
        use ->
            use.constant(0) instanceof String field && EXTRACTED.contains(field)
                ? extract(field, use, 1)
                : null);
    table.put(
        "weekday",
        use ->
            use.terms()
                .plus(field("MONDAY_DAY_OF_WEEK", use.argument(0), use.terms()), -1)
                .as(INT));
    table.put("+", use -> isMoment(use.typeOf(0)) ? move("add", use, 0) : move("add", use, 1));
    table.put("-", use -> move("subtract", use, 0));
    table.put("date_add", use -> move("add", use, 0));
    table.put("date_sub", use -> move("subtract", use, 0));
    table.put(
        "add_months",
        use ->
            use.terms()
                .call(
                    DATETIME.function("add"),
                    DATE,
                    use.argument(0),
                    times(1, IntervalType.YEAR_TO_MONTH, use, 1)));
    table.put("datediff", DateMappings::daysBetween);
  }

  private static boolean isMoment(DataType type) {
    return type.is(TypeKind.DATE) || type.is(TypeKind.TIMESTAMP) || type.is(TypeKind.TIMESTAMP_NTZ);
  }

  /** A date or timestamp as another of the three types. */
  static Value convert(Value moment, DataType target, RexOperators terms) {
    if (moment.type().equals(target)) {
      return moment;
    }
    Value local =
        moment.type().equals(TIMESTAMP)
            ? terms.call(DATETIME.function("local_timestamp"), TIMESTAMP_NTZ, moment, UTC)
            : moment;
    return target.equals(TIMESTAMP)
        ? terms.call(DATETIME.function("assume_timezone"), TIMESTAMP, local.as(TIMESTAMP_NTZ), UTC)
        : local.as(target);
  }

  private static @Nullable Value extract(String field, MappedCall use, int position) {
    if (!isMoment(use.typeOf(position))) {
      return null;
    }
    DataType holder = CLOCK_FIELDS.contains(field) ? TIMESTAMP_NTZ : DATE;
    return field(field, convert(use.argument(position), holder, use.terms()), use.terms())
        .as(use.type());
  }

  private static Value field(String field, Value moment, RexOperators terms) {
    boolean isCounted =
        !CLOCK_FIELDS.contains(field) && !field.equals("YEAR") && !field.equals("UNIX_TIME");
    Declared extract = DATETIME.function("extract");
    return terms.call(
        isCounted ? extract.withKeywords(field, "ONE") : extract.withKeywords(field),
        BIGINT,
        moment);
  }

  /** Adds or subtracts an interval, or a number of days. */
  private static @Nullable Value move(String direction, MappedCall use, int position) {
    if (use.size() != 2 || !isMoment(use.typeOf(position)) || !isMoment(use.type())) {
      return null;
    }
    DataType distanceType = use.typeOf(1 - position);
    if (!distanceType.isIntegral() && !(distanceType instanceof IntervalType)) {
      return null;
    }
    Value distance =
        distanceType.isIntegral()
            ? times(MICROS_PER_DAY, IntervalType.DAY_TO_SECOND, use, 1 - position)
            : use.argument(1 - position);
    // The standard's sum of a date and days has a type that it has deprecated.
    DataType working =
        distance.type().is(TypeKind.YEAR_MONTH_INTERVAL) && use.type().equals(DATE)
            ? DATE
            : TIMESTAMP_NTZ;
    RexOperators terms = use.terms();
    Value moment = convert(use.argument(position), working, terms);
    return convert(
        terms.call(DATETIME.function(direction), working, moment, distance), use.type(), terms);
  }

  /** An interval of as many units as an argument says. The unit is in months or microseconds. */
  private static Value times(long unit, IntervalType type, MappedCall use, int position) {
    if (use.constant(position) instanceof Number count
        && Math.abs(count.longValue()) < Long.MAX_VALUE / MICROS_PER_DAY) {
      return interval(unit * count.longValue(), type);
    }
    return use.terms()
        .call(
            DATETIME.function("multiply"),
            type,
            use.argument(position).as(INT),
            interval(unit, type));
  }

  private static Value interval(long amount, IntervalType type) {
    return type.start().isYearMonth()
        ? Value.literal((int) amount, type)
        : Value.literal(amount, type);
  }

  private static @Nullable Value daysBetween(MappedCall use) {
    if (!use.takesOnly(DATE::equals)) {
      return null;
    }
    RexOperators terms = use.terms();
    Array<Value> seconds = use.arguments().map(date -> field("UNIX_TIME", date, terms));
    Value difference = terms.arithmetic("subtract", seconds.head(), seconds.last());
    return terms.quotient(difference, Value.literal(TimeUnit.DAYS.toSeconds(1), BIGINT)).as(INT);
  }
}
