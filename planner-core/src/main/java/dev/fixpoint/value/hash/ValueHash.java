package dev.fixpoint.value.hash;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.fixpoint.cast.Casts;
import dev.fixpoint.type.ArrayType;
import dev.fixpoint.type.CalendarInterval;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.DecimalType;
import dev.fixpoint.type.StructType;
import dev.fixpoint.value.datetime.Micros;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Hashes SQL values to the numbers that Spark does. */
public final class ValueHash {
  private static final int MAX_LONG_DIGITS = 18;

  private ValueHash() {}

  /** A NULL leaves the seed as it is. The type must not hold a map. */
  public static long hash(
      HashAlgorithm algorithm, @Nullable Object value, DataType type, long seed) {
    if (value == null) {
      return seed;
    }
    return switch (type.kind()) {
      case BOOLEAN -> algorithm.hashInt((Boolean) value ? 1 : 0, seed);
      case TINYINT, SMALLINT, INT, YEAR_MONTH_INTERVAL ->
          algorithm.hashInt(((Number) value).intValue(), seed);
      case BIGINT, DAY_TIME_INTERVAL -> algorithm.hashLong((Long) value, seed);
      case FLOAT -> algorithm.hashInt(Float.floatToIntBits((Float) value + 0.0f), seed);
      case DOUBLE -> algorithm.hashLong(Double.doubleToLongBits((Double) value + 0.0), seed);
      case DECIMAL ->
          decimal(algorithm, ((BigDecimal) value).unscaledValue(), (DecimalType) type, seed);
      case DATE -> algorithm.hashInt((int) ((LocalDate) value).toEpochDay(), seed);
      case TIME -> algorithm.hashLong(((LocalTime) value).toNanoOfDay(), seed);
      case TIMESTAMP -> algorithm.hashLong(Micros.of((Instant) value), seed);
      case TIMESTAMP_NTZ -> algorithm.hashLong(Micros.of((LocalDateTime) value), seed);
      case CALENDAR_INTERVAL -> interval(algorithm, (CalendarInterval) value, seed);
      case BINARY -> algorithm.hashBytes((byte[]) value, seed);
      case ARRAY, STRUCT -> parts(algorithm, (List<?>) value, type, seed);
      default -> algorithm.hashBytes(Casts.text(value, type).getBytes(UTF_8), seed);
    };
  }

  private static long decimal(
      HashAlgorithm algorithm, BigInteger unscaled, DecimalType type, long seed) {
    return type.precision() <= MAX_LONG_DIGITS
        ? algorithm.hashLong(unscaled.longValue(), seed)
        : algorithm.hashBytes(unscaled.toByteArray(), seed);
  }

  private static long interval(HashAlgorithm algorithm, CalendarInterval value, long seed) {
    return algorithm.hashInt(
        value.months(),
        algorithm.hashInt(value.days(), algorithm.hashLong(value.microseconds(), seed)));
  }

  private static long parts(HashAlgorithm algorithm, List<?> values, DataType type, long seed) {
    long hash = seed;
    for (int i = 0; i < values.size(); i++) {
      DataType part =
          type instanceof StructType struct
              ? struct.fields().get(i).type()
              : ((ArrayType) type).element();
      hash = hash(algorithm, values.get(i), part, hash);
    }
    return hash;
  }
}
