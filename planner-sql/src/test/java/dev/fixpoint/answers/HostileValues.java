package dev.fixpoint.answers;

import static dev.fixpoint.type.DataTypes.BIGINT;
import static dev.fixpoint.type.DataTypes.BINARY;
import static dev.fixpoint.type.DataTypes.BOOLEAN;
import static dev.fixpoint.type.DataTypes.CALENDAR_INTERVAL;
import static dev.fixpoint.type.DataTypes.DATE;
import static dev.fixpoint.type.DataTypes.DOUBLE;
import static dev.fixpoint.type.DataTypes.FLOAT;
import static dev.fixpoint.type.DataTypes.INT;
import static dev.fixpoint.type.DataTypes.NULL;
import static dev.fixpoint.type.DataTypes.SMALLINT;
import static dev.fixpoint.type.DataTypes.STRING;
import static dev.fixpoint.type.DataTypes.TIMESTAMP;
import static dev.fixpoint.type.DataTypes.TIMESTAMP_NTZ;
import static dev.fixpoint.type.DataTypes.TINYINT;
import static dev.fixpoint.type.DataTypes.array;
import static dev.fixpoint.type.DataTypes.decimal;
import static dev.fixpoint.type.DataTypes.map;
import static dev.fixpoint.type.DataTypes.struct;

import dev.fixpoint.cast.Casts;
import dev.fixpoint.type.ArrayType;
import dev.fixpoint.type.CalendarInterval;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.DecimalType;
import dev.fixpoint.type.IntervalType;
import dev.fixpoint.type.MapType;
import dev.fixpoint.type.MapValue;
import dev.fixpoint.type.StructField;
import dev.fixpoint.type.StructType;
import dev.fixpoint.type.TimeType;
import dev.fixpoint.value.variant.VariantJson;
import io.vavr.collection.Array;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.stream.Stream;

/** Values at the edges of each type, where code tends to break. */
final class HostileValues {
  static final List<DataType> TYPES =
      List.of(
          NULL,
          BOOLEAN,
          TINYINT,
          SMALLINT,
          INT,
          BIGINT,
          FLOAT,
          DOUBLE,
          decimal(1, 1),
          decimal(3, 0),
          decimal(5, 2),
          decimal(19, 0),
          decimal(38, 0),
          decimal(38, 18),
          decimal(38, 38),
          STRING,
          BINARY,
          DATE,
          new TimeType(0),
          new TimeType(6),
          TIMESTAMP,
          TIMESTAMP_NTZ,
          IntervalType.YEAR_TO_MONTH,
          new IntervalType(IntervalType.Unit.YEAR, IntervalType.Unit.YEAR),
          IntervalType.DAY_TO_SECOND,
          new IntervalType(IntervalType.Unit.DAY, IntervalType.Unit.DAY),
          CALENDAR_INTERVAL,
          array(INT),
          array(DOUBLE),
          array(STRING),
          array(array(BIGINT)),
          map(STRING, INT),
          map(DOUBLE, STRING),
          struct(new StructField("a", INT), new StructField("b", STRING)));

  private static final List<Long> WHOLE =
      List.of(0L, 1L, -1L, 2L, 3L, -7L, 12L, 64L, 1000L, 1L << 31, 1L << 53, (1L << 53) + 1);
  private static final List<Double> REAL =
      List.of(
          0.0,
          -0.0,
          1.0,
          -1.0,
          0.5,
          -2.5,
          1e-300,
          1e19,
          Double.MAX_VALUE,
          -Double.MAX_VALUE,
          Double.NaN,
          Double.POSITIVE_INFINITY,
          Double.NEGATIVE_INFINITY);
  private static final List<String> TEXTS =
      List.of(
          "",
          " ",
          "a",
          "A b",
          "1",
          "-1",
          "1e400",
          "NaN",
          "true",
          "é😀",
          "\0",
          "\\",
          "%",
          "_",
          "(",
          "$1",
          "'",
          ",",
          "{",
          "[1]",
          "{\"a\":1}",
          "$",
          "%s",
          "%tY",
          "=",
          "UTC",
          "+18:00",
          "year",
          "yyyy",
          "ppH",
          "999",
          "utf-8",
          "2024-02-29",
          "-290308-12-21",
          "5881580-07-11",
          "23:59:59.999999999",
          "1 day",
          "1-2",
          "epoch");

  private final Random random;

  HostileValues(Random random) {
    this.random = random;
  }

  DataType type() {
    return pick(TYPES);
  }

  Object valueOrNull(DataType type) {
    return random.nextInt(7) == 0 ? null : value(type);
  }

  Object value(DataType type) {
    return switch (type.kind()) {
      case BOOLEAN -> random.nextBoolean();
      case TINYINT -> (byte) whole(Byte.SIZE);
      case SMALLINT -> (short) whole(Short.SIZE);
      case INT -> (int) whole(Integer.SIZE);
      case BIGINT -> whole(Long.SIZE);
      case FLOAT -> pick(REAL).floatValue();
      case DOUBLE -> pick(REAL);
      case DECIMAL -> decimalOf((DecimalType) type);
      case STRING -> pick(TEXTS);
      case BINARY -> pick(List.of(new byte[0], new byte[] {-1, 0}, new byte[16], new byte[] {'1'}));
      case DATE -> LocalDate.ofEpochDay((int) whole(Integer.SIZE));
      case TIME -> pick(List.of(LocalTime.MIDNIGHT, LocalTime.NOON, LocalTime.of(23, 59, 59)));
      case TIMESTAMP -> Instant.EPOCH.plus(whole(Long.SIZE), ChronoUnit.MICROS);
      case TIMESTAMP_NTZ -> LocalDateTime.ofInstant((Instant) value(TIMESTAMP), ZoneOffset.UTC);
      case YEAR_MONTH_INTERVAL ->
          converted((int) whole(Integer.SIZE), IntervalType.YEAR_TO_MONTH, type);
      case DAY_TIME_INTERVAL -> converted(whole(Long.SIZE), IntervalType.DAY_TO_SECOND, type);
      case CALENDAR_INTERVAL ->
          new CalendarInterval(
              (int) whole(Integer.SIZE), (int) whole(Integer.SIZE), whole(Long.SIZE));
      case ARRAY ->
          Stream.generate(() -> valueOrNull(((ArrayType) type).element()))
              .limit(random.nextInt(4))
              .toList();
      case VARIANT ->
          VariantJson.parse(
              pick(
                  List.of(
                      "null",
                      "1",
                      "1e99",
                      "\"a\"",
                      "[]",
                      "[1.5, null]",
                      "{\"a\": {\"b\": [true]}}")));
      case MAP -> mapOf((MapType) type);
      case STRUCT ->
          ((StructType) type).fields().map(field -> valueOrNull(field.type())).toJavaList();
      default -> null;
    };
  }

  private long whole(int bits) {
    long greatest = Long.MAX_VALUE >> (Long.SIZE - bits);
    return random.nextInt(4) > 0 ? pick(WHOLE) : pick(List.of(greatest, -greatest, -greatest - 1));
  }

  private BigDecimal decimalOf(DecimalType type) {
    BigInteger greatest = BigInteger.TEN.pow(type.precision()).subtract(BigInteger.ONE);
    BigInteger digits =
        random.nextInt(3) == 0 ? greatest : BigInteger.valueOf(pick(WHOLE)).abs().min(greatest);
    return new BigDecimal(random.nextBoolean() ? digits : digits.negate(), type.scale());
  }

  private MapValue mapOf(MapType type) {
    Array<Object> keys =
        Array.fill(random.nextInt(3), () -> value(type.keyType()))
            .filter(Objects::nonNull)
            .distinctBy(type.keyType()::key);
    return new MapValue(
        keys.toJavaList(), keys.map(key -> valueOrNull(type.valueType())).toJavaList());
  }

  private static Object converted(Object value, DataType from, DataType to) {
    return Casts.conversion(from, to).get().converter().convert(value);
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
