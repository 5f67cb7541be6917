package dev.fixpoint.answers;

import dev.fixpoint.type.ArrayType;
import dev.fixpoint.type.CalendarInterval;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.DecimalType;
import dev.fixpoint.type.MapType;
import dev.fixpoint.type.MapValue;
import dev.fixpoint.type.StructType;
import dev.fixpoint.type.TimeType;
import dev.fixpoint.type.Variant;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Objects;

/** Whether a Java object is a value of a type, as {@link TypeKind} describes them. */
final class Representation {
  private static final Instant EARLIEST = Instant.EPOCH.plus(Long.MIN_VALUE, ChronoUnit.MICROS);
  private static final Instant LATEST = Instant.EPOCH.plus(Long.MAX_VALUE, ChronoUnit.MICROS);

  private Representation() {}

  static boolean isValid(Object value, DataType type) {
    return value == null
        || switch (type.kind()) {
          case BOOLEAN -> value instanceof Boolean;
          case TINYINT -> value instanceof Byte;
          case SMALLINT -> value instanceof Short;
          case INT, YEAR_MONTH_INTERVAL -> value instanceof Integer;
          case BIGINT, DAY_TIME_INTERVAL -> value instanceof Long;
          case FLOAT -> value instanceof Float;
          case DOUBLE -> value instanceof Double;
          case DECIMAL -> value instanceof BigDecimal number && isValid(number, (DecimalType) type);
          case STRING -> value instanceof String;
          case BINARY -> value instanceof byte[];
          case DATE ->
              value instanceof LocalDate date && date.toEpochDay() == (int) date.toEpochDay();
          case TIME ->
              value instanceof LocalTime time
                  && time.getNano() % Math.pow(10, 9 - ((TimeType) type).precision()) == 0;
          case TIMESTAMP -> value instanceof Instant instant && isValid(instant);
          case TIMESTAMP_NTZ ->
              value instanceof LocalDateTime local && isValid(local.toInstant(ZoneOffset.UTC));
          case CALENDAR_INTERVAL -> value instanceof CalendarInterval;
          case VARIANT -> value instanceof Variant;
          case ARRAY ->
              value instanceof List<?> elements && allValid(elements, ((ArrayType) type).element());
          case MAP -> value instanceof MapValue map && isValid(map, (MapType) type);
          case STRUCT ->
              value instanceof List<?> fields
                  && ((StructType) type)
                      .fields()
                      .corresponds(fields, (field, each) -> isValid(each, field.type()));
          default -> false;
        };
  }

  private static boolean isValid(BigDecimal number, DecimalType type) {
    return number.scale() == type.scale()
        && (number.signum() == 0 || number.precision() <= type.precision());
  }

  private static boolean isValid(Instant instant) {
    return instant.getNano() % 1000 == 0 && !instant.isBefore(EARLIEST) && !instant.isAfter(LATEST);
  }

  private static boolean isValid(MapValue map, MapType type) {
    return map.keys().stream().allMatch(Objects::nonNull)
        && map.values().size() == map.size()
        && allValid(map.keys(), type.keyType())
        && allValid(map.values(), type.valueType());
  }

  private static boolean allValid(List<?> values, DataType type) {
    return values.stream().allMatch(value -> isValid(value, type));
  }
}
