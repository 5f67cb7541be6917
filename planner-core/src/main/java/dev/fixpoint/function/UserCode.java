package dev.fixpoint.function;

import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.type.CalendarInterval;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.MapValue;
import dev.fixpoint.type.TypeKind;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs a function's Java code, so that whatever it throws becomes an error of the query. */
final class UserCode {
  private UserCode() {}

  static <T extends @Nullable Object> T call(String function, Supplier<T> code) {
    try {
      return code.get();
    } catch (SqlException e) {
      throw e;
    } catch (RuntimeException e) {
      throw new SqlException("FAILED_EXECUTE_UDF", "`" + function + "` failed with " + e, e);
    }
  }

  /** A value of another class, such as an Integer for a bigint, would quietly equal no other. */
  static @Nullable Object result(String function, @Nullable Object value, DataType type) {
    Class<?> wanted = valueClass(type.kind());
    if (value != null && !wanted.isInstance(value)) {
      throw new SqlException(
          "FAILED_EXECUTE_UDF",
          "`%s` gave a %s, but a value of %s is a %s"
              .formatted(function, value.getClass().getName(), type, wanted.getName()));
    }
    return value;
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
      case NULL, USER, UNSUPPORTED, ERROR -> Object.class;
    };
  }
}
