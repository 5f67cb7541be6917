package dev.fixpoint.interop.substrait.message;

import com.google.protobuf.ByteString;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.DecimalType;
import dev.fixpoint.type.MapValue;
import io.substrait.proto.Expression.Literal;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Constants as Substrait encodes them. */
final class LiteralMessages {
  private static final int DECIMAL_BYTES = 16;
  private static final long MICROS_PER_SECOND = 1_000_000;
  private static final int NANOS_PER_MICRO = 1_000;
  private static final int MONTHS_PER_YEAR = 12;

  private LiteralMessages() {}

  static Literal of(@Nullable Object value, DataType type, boolean nullable) {
    Literal.Builder literal = Literal.newBuilder();
    if (value == null) {
      return literal.setNull(TypeMessages.of(type, true)).build();
    }
    switch (type.kind()) {
      case BOOLEAN -> literal.setBoolean((Boolean) value);
      case TINYINT -> literal.setI8((Byte) value);
      case SMALLINT -> literal.setI16((Short) value);
      case INT -> literal.setI32((Integer) value);
      case BIGINT -> literal.setI64((Long) value);
      case FLOAT -> literal.setFp32((Float) value);
      case DOUBLE -> literal.setFp64((Double) value);
      case DECIMAL -> literal.setDecimal(decimal((BigDecimal) value, (DecimalType) type));
      case STRING -> literal.setString(text((String) value));
      case BINARY -> literal.setBinary(ByteString.copyFrom((byte[]) value));
      case DATE -> literal.setDate(Math.toIntExact(((LocalDate) value).toEpochDay()));
      case TIME ->
          literal
              .getPrecisionTimeBuilder()
              .setPrecision(TypeMessages.MICROSECONDS)
              .setValue(((LocalTime) value).toNanoOfDay() / NANOS_PER_MICRO);
      case TIMESTAMP -> literal.setPrecisionTimestampTz(timestamp((Instant) value));
      case TIMESTAMP_NTZ ->
          literal.setPrecisionTimestamp(
              timestamp(((LocalDateTime) value).toInstant(ZoneOffset.UTC)));
      case YEAR_MONTH_INTERVAL ->
          literal
              .getIntervalYearToMonthBuilder()
              .setYears((Integer) value / MONTHS_PER_YEAR)
              .setMonths((Integer) value % MONTHS_PER_YEAR);
      case DAY_TIME_INTERVAL -> literal.setIntervalDayToSecond(interval((Long) value));
      case ARRAY -> setList(literal, (List<?>) value, type, nullable);
      case MAP -> setMap(literal, (MapValue) value, type, nullable);
      case STRUCT ->
          literal
              .getStructBuilder()
              .addAllFields(
                  TypeMessages.partsOf(type)
                      .zipWithIndex((part, i) -> of(((List<?>) value).get(i), part, true)));
      default -> throw TypeMessages.lacking("the type " + type);
    }
    return literal.setNullable(nullable).build();
  }

  /** Protobuf would put a question mark in the place of half a surrogate pair. */
  private static String text(String value) {
    if (value.codePoints().anyMatch(point -> Character.getType(point) == Character.SURROGATE)) {
      throw TypeMessages.lacking("a string that is not valid Unicode");
    }
    return value;
  }

  /** The unscaled value in two's complement, least significant byte first. */
  private static Literal.Decimal.Builder decimal(BigDecimal value, DecimalType type) {
    BigInteger unscaled = value.setScale(type.scale()).unscaledValue();
    byte[] bytes = new byte[DECIMAL_BYTES];
    for (int i = 0; i < bytes.length; i++) {
      bytes[i] = unscaled.shiftRight(Byte.SIZE * i).byteValue();
    }
    return Literal.Decimal.newBuilder()
        .setValue(ByteString.copyFrom(bytes))
        .setPrecision(type.precision())
        .setScale(type.scale());
  }

  private static Literal.PrecisionTimestamp.Builder timestamp(Instant instant) {
    return Literal.PrecisionTimestamp.newBuilder()
        .setPrecision(TypeMessages.MICROSECONDS)
        .setValue(
            instant.getEpochSecond() * MICROS_PER_SECOND + instant.getNano() / NANOS_PER_MICRO);
  }

  private static Literal.IntervalDayToSecond.Builder interval(long micros) {
    long seconds = micros / MICROS_PER_SECOND;
    long secondsPerDay = Duration.ofDays(1).toSeconds();
    return Literal.IntervalDayToSecond.newBuilder()
        .setDays((int) (seconds / secondsPerDay))
        .setSeconds((int) (seconds % secondsPerDay))
        .setPrecision(TypeMessages.MICROSECONDS)
        .setSubseconds(micros % MICROS_PER_SECOND);
  }

  private static void setList(
      Literal.Builder literal, List<?> list, DataType type, boolean nullable) {
    if (list.isEmpty()) {
      literal.setEmptyList(TypeMessages.of(type, nullable).getList());
    }
    for (Object element : list) {
      literal.getListBuilder().addValues(of(element, TypeMessages.partsOf(type).head(), true));
    }
  }

  private static void setMap(
      Literal.Builder literal, MapValue map, DataType type, boolean nullable) {
    if (map.keys().isEmpty()) {
      literal.setEmptyMap(TypeMessages.of(type, nullable).getMap());
    }
    for (int i = 0; i < map.keys().size(); i++) {
      literal
          .getMapBuilder()
          .addKeyValuesBuilder()
          .setKey(of(map.keys().get(i), TypeMessages.partsOf(type).head(), false))
          .setValue(of(map.values().get(i), TypeMessages.partsOf(type).last(), true));
    }
  }
}
