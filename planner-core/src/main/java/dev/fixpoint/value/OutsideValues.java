package dev.fixpoint.value;

import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.display.Counts;
import dev.fixpoint.expr.Column;
import dev.fixpoint.type.ArrayType;
import dev.fixpoint.type.CalendarInterval;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.DecimalType;
import dev.fixpoint.type.MapType;
import dev.fixpoint.type.MapValue;
import dev.fixpoint.type.StructType;
import dev.fixpoint.type.TypeKind;
import dev.fixpoint.type.Variant;
import io.vavr.collection.Array;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Takes in the values that Java code supplies: a function's results, a table's rows, parameters.
 * One that is held otherwise than its type says, such as an Integer for a bigint or 1.5 for 1.50,
 * would quietly equal no other.
 */
public final class OutsideValues {
  /** Looking at all of a nested value could take far longer than making it did. */
  private static final int PARTS_CHECKED = 32;

  private OutsideValues() {}

  /**
   * The value as its type holds it: a decimal is rounded to the scale, and a timestamp cut to the
   * microsecond. Of an array, map or struct, the first parts are only checked.
   *
   * @throws IllegalArgumentException if it is no value of the type; the message names what it is
   */
  public static @Nullable Object value(@Nullable Object value, DataType type) {
    Object held = value;
    if (value instanceof BigDecimal number && type instanceof DecimalType decimal) {
      held = number.setScale(decimal.scale(), RoundingMode.HALF_UP);
    } else if (value instanceof Instant time && type.is(TypeKind.TIMESTAMP)) {
      held = time.truncatedTo(ChronoUnit.MICROS);
    } else if (value instanceof LocalDateTime time && type.is(TypeKind.TIMESTAMP_NTZ)) {
      held = time.truncatedTo(ChronoUnit.MICROS);
    }
    check(held, type, PARTS_CHECKED);
    return held;
  }

  /**
   * A row with each {@link #value} as its column holds it; DATATYPE_MISMATCH if it has others.
   *
   * @param what names the row in the message
   */
  public static List<@Nullable Object> row(
      List<@Nullable Object> row, Array<Column> columns, String what) {
    if (row.size() != columns.size()) {
      throw new SqlException(
          "DATATYPE_MISMATCH",
          what
              + " has "
              + Counts.of(row.size(), "value")
              + " for "
              + Counts.of(columns.size(), "column"));
    }
    List<@Nullable Object> values = new ArrayList<>(row.size());
    for (Object value : row) {
      Column column = columns.get(values.size());
      try {
        values.add(value(value, column.type()));
      } catch (IllegalArgumentException e) {
        throw new SqlException(
            "DATATYPE_MISMATCH", "`" + column.name() + "` in " + what + " is " + e.getMessage());
      }
    }
    return values;
  }

  /** Returns how many more parts may be looked at. */
  private static int check(@Nullable Object value, DataType type, int budget) {
    int left = budget - 1;
    if (value == null) {
      return left;
    }
    Class<?> wanted = valueClass(type.kind());
    if (!wanted.isInstance(value)) {
      throw new IllegalArgumentException(
          "a %s, but a value of %s is a %s"
              .formatted(value.getClass().getName(), type, wanted.getName()));
    }
    if (type instanceof DecimalType decimal && !fits((BigDecimal) value, decimal)) {
      throw new IllegalArgumentException(value + ", which is no " + type);
    } else if (type instanceof ArrayType array) {
      return checkAll((List<?>) value, i -> array.element(), left);
    } else if (type instanceof MapType map && value instanceof MapValue entries) {
      int half = left / 2;
      left += checkAll(entries.keys(), i -> map.keyType(), half) - half;
      return checkAll(entries.values(), i -> map.valueType(), left);
    } else if (type instanceof StructType struct && value instanceof List<?> fields) {
      if (fields.size() != struct.fields().size()) {
        throw new IllegalArgumentException(Counts.of(fields.size(), "field") + " for " + type);
      }
      return checkAll(fields, i -> struct.fields().get(i).type(), left);
    }
    return left;
  }

  private static int checkAll(List<?> parts, IntFunction<DataType> typeAt, int budget) {
    int left = budget;
    for (int i = 0; i < parts.size() && left > 0; i++) {
      left = check(parts.get(i), typeAt.apply(i), left);
    }
    return left;
  }

  private static boolean fits(BigDecimal number, DecimalType type) {
    return number.scale() == type.scale()
        && (number.signum() == 0 || number.precision() <= type.precision());
  }

  private static Class<?> valueClass(TypeKind kind) {
    return switch (kind) {
      case BOOLEAN -> Boolean.class;
      case TINYINT -> Byte.class;
      case SMALLINT -> Short.class;
      case INT, YEAR_MONTH_INTERVAL -> Integer.class;
      case BIGINT, DAY_TIME_INTERVAL -> Long.class;
      case FLOAT -> Float.class;
      case DOUBLE -> Double.class;
      case DECIMAL -> BigDecimal.class;
      case STRING -> String.class;
      case BINARY -> byte[].class;
      case DATE -> LocalDate.class;
      case TIME -> LocalTime.class;
      case TIMESTAMP -> Instant.class;
      case TIMESTAMP_NTZ -> LocalDateTime.class;
      case CALENDAR_INTERVAL -> CalendarInterval.class;
      case ARRAY, STRUCT -> List.class;
      case MAP -> MapValue.class;
      case VARIANT -> Variant.class;
      case NULL, USER, UNSUPPORTED, ERROR -> Object.class;
    };
  }
}
