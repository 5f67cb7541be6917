package dev.fixpoint.builtin.temporal;

import static dev.fixpoint.builtin.support.Declarations.total;
import static dev.fixpoint.cast.TypeFamily.ANY;
import static dev.fixpoint.expr.NullBehavior.IFF_NULL_ARGUMENT;
import static dev.fixpoint.function.ScalarFunction.named;
import static dev.fixpoint.function.Signature.takes;
import static dev.fixpoint.type.DataTypes.DATE;
import static dev.fixpoint.type.DataTypes.DOUBLE;
import static dev.fixpoint.type.DataTypes.INT;
import static dev.fixpoint.type.DataTypes.STRING;
import static dev.fixpoint.type.DataTypes.TINYINT;
import static java.util.Objects.requireNonNull;

import dev.fixpoint.builtin.support.Variants;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.Call;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.Routine;
import dev.fixpoint.function.Arguments;
import dev.fixpoint.function.CallSite;
import dev.fixpoint.function.SqlFunction;
import dev.fixpoint.settings.Settings;
import dev.fixpoint.type.CalendarInterval;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.DataTypes;
import dev.fixpoint.type.DecimalType;
import dev.fixpoint.type.IntervalType;
import dev.fixpoint.type.IntervalType.Unit;
import dev.fixpoint.type.TimeType;
import dev.fixpoint.type.TypeKind;
import dev.fixpoint.value.datetime.Intervals;
import dev.fixpoint.value.datetime.Micros;
import io.vavr.collection.Array;
import java.time.LocalDate;
import java.time.format.TextStyle;
import java.util.Locale;

/** Functions that give one field of a date, time or interval. */
public final class FieldFunctions {

  private FieldFunctions() {}

  public static Array<SqlFunction> functions() {
    return Array.of(
        named("extract", "date_part", "datepart")
            .overload(takes(ANY, ANY), FieldFunctions::extract),
        field(DateTimeField.YEAR, "year"),
        field(DateTimeField.QUARTER, "quarter"),
        field(DateTimeField.MONTH, "month"),
        field(DateTimeField.WEEK, "weekofyear"),
        field(DateTimeField.DAY, "day", "dayofmonth"),
        field(DateTimeField.DAYOFWEEK, "dayofweek"),
        field(DateTimeField.DOY, "dayofyear"),
        field(DateTimeField.HOUR, "hour"),
        field(DateTimeField.MINUTE, "minute"),
        field(DateTimeField.SECOND, "second"),
        total("weekday")
            .overload(DATE, INT, (LocalDate date) -> date.getDayOfWeek().getValue() - 1),
        total("dayname")
            .overload(
                DATE,
                STRING,
                (LocalDate date) -> date.getDayOfWeek().getDisplayName(TextStyle.SHORT, Locale.US)),
        total("monthname")
            .overload(
                DATE,
                STRING,
                (LocalDate date) -> date.getMonth().getDisplayName(TextStyle.SHORT, Locale.US)));
  }

  private static SqlFunction field(DateTimeField field, String name, String... aliases) {
    return total(name, aliases)
        .dependingOn(Variants::byZoneOfTimestamps)
        .overload(
            takes(field.source()),
            INT,
            values -> field.of(values.value(0), values.settings().zone()));
  }

  private static Expression extract(CallSite call) {
    if (!call.argument(0).isFoldable()
        || !(call.type(0).is(TypeKind.STRING) || call.argument(0).isNull())) {
      throw new SqlException("NON_FOLDABLE_ARGUMENT", "the field must be a constant string");
    }
    if (!(call.constant(0) instanceof String name)) {
      return Literal.nullOf(DOUBLE);
    }
    DateTimeField field = DateTimeField.find(name);
    DataType source = call.type(1);
    if (field == null || !has(source, field)) {
      throw new SqlException("INVALID_EXTRACT_FIELD", source + " has no field '" + name + "'");
    }
    if (source instanceof IntervalType || source.is(TypeKind.CALENDAR_INTERVAL)) {
      return extraction(
          call, field, call.argument(1), typeOf(requireNonNull(field.intervalUnit())));
    }
    int scale = source instanceof TimeType time ? time.precision() : Micros.DIGITS;
    return extraction(
        call,
        field,
        call.coerced(1, field.source()),
        field == DateTimeField.SECOND ? secondsType(scale) : INT);
  }

  private static Object extracted(Arguments values) {
    DateTimeField field = requireNonNull(DateTimeField.find(values.string(0)));
    if (values.type(1) instanceof IntervalType || values.type(1).is(TypeKind.CALENDAR_INTERVAL)) {
      return ofInterval(values.value(1), requireNonNull(field.intervalUnit()));
    }
    return values.resultType() instanceof DecimalType seconds
        ? DateTimeField.exactSeconds(values.value(1), seconds.scale(), values.settings().zone())
        : field.of(values.value(1), values.settings().zone());
  }

  private static DataType secondsType(int scale) {
    return DataTypes.decimal(2 + scale, scale);
  }

  private static boolean has(DataType source, DateTimeField field) {
    Unit unit = field.intervalUnit();
    if (source instanceof IntervalType interval) {
      return unit != null && Intervals.fields(interval).contains(unit);
    }
    return source.is(TypeKind.CALENDAR_INTERVAL)
        ? unit != null
        : !source.is(TypeKind.TIME) || field.isOnClock();
  }

  private static Expression extraction(
      CallSite call, DateTimeField field, Expression source, DataType type) {
    Settings variant = call.settings().variant(false, source.type().is(TypeKind.TIMESTAMP));
    Routine routine =
        Variants.routine("extract", variant, IFF_NULL_ARGUMENT, FieldFunctions::extracted)
            .withCanFail(false);
    return new Call(routine, Array.of(Literal.of(field.name()), source), type);
  }

  private static DataType typeOf(Unit unit) {
    return switch (unit) {
      case YEAR, DAY -> INT;
      case MONTH, HOUR, MINUTE -> TINYINT;
      case SECOND -> secondsType(Micros.DIGITS);
    };
  }

  private static Object ofInterval(Object interval, Unit unit) {
    long count;
    int days = 0;
    if (interval instanceof CalendarInterval calendar) {
      count = unit.isYearMonth() ? calendar.months() : calendar.microseconds();
      days = calendar.days();
    } else {
      count = ((Number) interval).longValue();
    }
    long rest = Intervals.remainder(count, unit);
    int whole = (int) (rest / Intervals.size(unit));
    return switch (unit) {
      case YEAR -> whole;
      case DAY -> whole + days;
      case MONTH, HOUR, MINUTE -> (byte) whole;
      case SECOND -> Micros.toSeconds(rest);
    };
  }
}
