package dev.fixpoint.interop.sql.dialect;

import static dev.fixpoint.interop.sql.dialect.Fields.concat;

import dev.fixpoint.cast.Casts;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.type.CalendarInterval;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.IntervalType;
import dev.fixpoint.type.TypeKind;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.time.temporal.Temporal;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The types and literals of standard SQL. An engine's class adds its own. */
class StandardValues {
  /**
   * What commands a terminal or ends a line for some readers, and is therefore written as an
   * escape.
   */
  static final Pattern CONTROL = Pattern.compile("[\\p{Cc}\\u2028\\u2029&&[^\\n\\t]]");

  private static final int LAST_YEAR = 9999;
  private static final long MICROS_PER_DAY = 86_400_000_000L;

  @Nullable String identifier(String name) {
    return Identifiers.quote(name, "\"");
  }

  @Nullable String typeName(DataType type) {
    return switch (type.kind()) {
      case BOOLEAN, SMALLINT, BIGINT, DECIMAL, DATE -> type.name().toUpperCase(Locale.ROOT);
      case INT -> "INTEGER";
      case FLOAT -> "REAL";
      case DOUBLE -> "DOUBLE PRECISION";
      case STRING -> "VARCHAR";
      case TIME -> "TIME";
      case TIMESTAMP, TIMESTAMP_NTZ -> "TIMESTAMP";
      default -> null;
    };
  }

  final @Nullable String literal(Literal literal) {
    return literal(literal.value(), literal.type());
  }

  final @Nullable String literal(@Nullable Object value, DataType type) {
    if (value == null) {
      return type.is(TypeKind.NULL) ? "NULL" : cast("NULL", type);
    }
    return value instanceof String text && !Identifiers.isWellFormed(text)
        ? null
        : value(value, type);
  }

  @Nullable String value(Object value, DataType type) {
    return switch (type.kind()) {
      case BOOLEAN -> value.toString().toUpperCase(Locale.ROOT);
      case INT -> value.equals(Integer.MIN_VALUE) ? cast(value.toString(), type) : value.toString();
      case TINYINT, SMALLINT, BIGINT -> cast(value.toString(), type);
      case FLOAT, DOUBLE -> cast("'" + value + "'", type);
      case DECIMAL -> cast(((BigDecimal) value).toPlainString(), type);
      case STRING -> ((String) value).indexOf(0) >= 0 ? null : quoted((String) value);
      case TIME -> "TIME '" + Casts.text(value, type) + "'";
      case DATE, TIMESTAMP, TIMESTAMP_NTZ ->
          isCommonEra(value) ? concat(typeName(type), " '", Casts.text(value, type), "'") : null;
      default -> null;
    };
  }

  final @Nullable String cast(@Nullable String value, DataType type) {
    return concat("CAST(", value, " AS ", typeName(type), ")");
  }

  static String quoted(String text) {
    return "'" + text.replace("'", "''") + "'";
  }

  /** Engines count and print the years before 1 and after 9999 in ways of their own. */
  static boolean isCommonEra(Object moment) {
    int year =
        moment instanceof Instant instant
            ? instant.atOffset(ZoneOffset.UTC).getYear()
            : ((Temporal) moment).get(ChronoField.YEAR);
    return year >= 1 && year <= LAST_YEAR;
  }

  static boolean isInterval(DataType type) {
    return type instanceof IntervalType || type.is(TypeKind.CALENDAR_INTERVAL);
  }

  /** An interval as DuckDB and PostgreSQL write it. */
  static String interval(Object value) {
    if (value instanceof CalendarInterval parts) {
      return "INTERVAL '"
          + parts.months()
          + " months "
          + parts.days()
          + " days "
          + parts.microseconds()
          + " microseconds'";
    }
    if (value instanceof Long micros) {
      return micros % MICROS_PER_DAY == 0
          ? "INTERVAL '" + micros / MICROS_PER_DAY + " days'"
          : "INTERVAL '"
              + BigDecimal.valueOf(micros, 6).stripTrailingZeros().toPlainString()
              + " seconds'";
    }
    return "INTERVAL '" + value + " months'";
  }
}
