package dev.fixpoint.builtin;

import static dev.fixpoint.type.DataTypes.BIGINT;
import static dev.fixpoint.type.DataTypes.BINARY;
import static dev.fixpoint.type.DataTypes.BOOLEAN;
import static dev.fixpoint.type.DataTypes.DATE;
import static dev.fixpoint.type.DataTypes.DOUBLE;
import static dev.fixpoint.type.DataTypes.FLOAT;
import static dev.fixpoint.type.DataTypes.INT;
import static dev.fixpoint.type.DataTypes.SMALLINT;
import static dev.fixpoint.type.DataTypes.STRING;
import static dev.fixpoint.type.DataTypes.TIMESTAMP;
import static dev.fixpoint.type.DataTypes.TIMESTAMP_NTZ;
import static dev.fixpoint.type.DataTypes.TINYINT;

import dev.fixpoint.datetime.Micros;
import dev.fixpoint.number.Decimals;
import dev.fixpoint.number.Integers;
import dev.fixpoint.type.ArrayType;
import dev.fixpoint.type.CalendarInterval;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.DataTypes;
import dev.fixpoint.type.DecimalType;
import dev.fixpoint.type.IntervalType;
import dev.fixpoint.type.MapType;
import dev.fixpoint.type.MapValue;
import dev.fixpoint.type.StructField;
import dev.fixpoint.type.StructType;
import dev.fixpoint.type.TimeType;
import io.vavr.collection.Array;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.Arrays;
import java.util.List;

/** Awkward values of every type. */
final class Samples {
  static final Array<DataType> TYPES =
      Array.of(
          INT,
          STRING,
          DOUBLE,
          BIGINT,
          BOOLEAN,
          TINYINT,
          SMALLINT,
          FLOAT,
          BINARY,
          DATE,
          TIMESTAMP,
          TIMESTAMP_NTZ,
          DataTypes.NULL,
          DataTypes.CALENDAR_INTERVAL,
          DataTypes.decimal(1, 1),
          DataTypes.decimal(2, 0),
          DataTypes.decimal(4, 2),
          DataTypes.decimal(19, 0),
          DataTypes.decimal(38, 0),
          DataTypes.decimal(38, 37),
          new TimeType(6),
          new TimeType(0),
          IntervalType.YEAR_TO_MONTH,
          IntervalType.DAY_TO_SECOND,
          new IntervalType(IntervalType.Unit.HOUR, IntervalType.Unit.HOUR),
          DataTypes.array(INT),
          DataTypes.array(STRING),
          DataTypes.array(FLOAT),
          DataTypes.array(DataTypes.array(INT)),
          DataTypes.map(STRING, STRING),
          DataTypes.map(INT, DOUBLE),
          DataTypes.struct(new StructField("a", INT), new StructField("b", STRING)),
          DataTypes.array(
              DataTypes.struct(new StructField("a", INT), new StructField("b", STRING))));

  private static final List<Object> STRINGS =
      List.of(
          "",
          " ",
          "a",
          "Ab c",
          "1",
          "-1",
          "2.5",
          "1e400",
          "true",
          "é😀",
          "%_\\",
          "(",
          "(a)|b",
          "$1",
          "999.9",
          "hex",
          "utf-8",
          "year",
          "second",
          "MON",
          "UTC",
          "yyyy-MM-dd",
          "2020-02-29",
          "2020-02-29 23:59:59.999999",
          "10:00:00",
          "1 day",
          "{\"a\":[1,null]}",
          "$.a[*]",
          "a,\"b",
          "http://h/p?q=1",
          "HOST",
          "0123456789abcdef");

  private Samples() {}

  /** Values that are not NULL; the type void has none. */
  static List<Object> of(DataType type) {
    return switch (type.kind()) {
      case BOOLEAN -> List.of(false, true);
      case TINYINT, SMALLINT, INT, BIGINT -> integers(type).toJavaList();
      case FLOAT ->
          List.of(
              0f,
              -0f,
              1f,
              -2.5f,
              1e10f,
              Float.MIN_VALUE,
              Float.MAX_VALUE,
              Float.NaN,
              Float.NEGATIVE_INFINITY);
      case DOUBLE ->
          List.of(
              0d,
              -0d,
              1d,
              0.5,
              -2.5,
              1e19,
              Double.MIN_VALUE,
              Double.MAX_VALUE,
              Double.NaN,
              Double.POSITIVE_INFINITY);
      case DECIMAL -> decimals((DecimalType) type);
      case STRING -> STRINGS;
      case BINARY ->
          List.of(
              new byte[0], new byte[] {'a'}, new byte[] {-1, 0}, new byte[] {-2, 0}, new byte[16]);
      case DATE ->
          List.of(
              LocalDate.EPOCH,
              LocalDate.of(2020, 2, 29),
              LocalDate.of(-1, 1, 31),
              LocalDate.of(9999, 12, 31));
      case TIME ->
          List.of(
              LocalTime.MIDNIGHT,
              LocalTime.of(23, 59, 59, ((TimeType) type).precision() == 0 ? 0 : 999_999_000));
      case TIMESTAMP ->
          integers(BIGINT).map(micros -> (Object) Micros.toInstant((Long) micros)).toJavaList();
      case TIMESTAMP_NTZ ->
          integers(BIGINT).map(micros -> (Object) Micros.toLocal((Long) micros)).toJavaList();
      case YEAR_MONTH_INTERVAL -> of(INT);
      case DAY_TIME_INTERVAL ->
          type.equals(IntervalType.DAY_TO_SECOND)
              ? of(BIGINT)
              : List.of(0L, Micros.PER_HOUR, -99_999 * Micros.PER_HOUR);
      case CALENDAR_INTERVAL ->
          List.of(
              new CalendarInterval(0, 0, 0),
              new CalendarInterval(1, -2, 3),
              new CalendarInterval(Integer.MIN_VALUE, Integer.MAX_VALUE, Long.MIN_VALUE));
      case ARRAY -> arrays(of(((ArrayType) type).element()));
      case MAP -> maps(of(((MapType) type).keyType()), of(((MapType) type).valueType()));
      case STRUCT -> List.of(List.of(1, "a"), Arrays.asList(null, "1"), Arrays.asList(0, null));
      default -> List.of();
    };
  }

  /** Whether a value is of the Java class, and within the range, that its type promises. */
  static boolean isOfType(Object value, DataType type) {
    if (value == null) {
      return true;
    }
    if (type instanceof DecimalType decimal) {
      return value instanceof BigDecimal number
          && number.equals(Decimals.fitOrNull(number, decimal));
    }
    if (type instanceof ArrayType array) {
      return value instanceof List<?> elements
          && elements.stream().allMatch(each -> isOfType(each, array.element()));
    }
    if (type instanceof MapType map) {
      return value instanceof MapValue entries
          && isOfType(entries.keys(), DataTypes.array(map.keyType()))
          && isOfType(entries.values(), DataTypes.array(map.valueType()));
    }
    if (type instanceof StructType struct) {
      return value instanceof List<?> fields
          && fields.size() == struct.fields().size()
          && Array.range(0, fields.size())
              .forAll(i -> isOfType(fields.get(i), struct.fields().get(i).type()));
    }
    return of(type).stream().anyMatch(sample -> sample.getClass() == value.getClass());
  }

  private static Array<Object> integers(DataType type) {
    return Array.of(0L, 1L, -1L, 2L, 10L, -64L, Integers.min(type), Integers.max(type))
        .map(value -> Integers.narrow(value, type));
  }

  private static List<Object> decimals(DecimalType type) {
    BigInteger largest = BigInteger.TEN.pow(type.precision()).subtract(BigInteger.ONE);
    return Array.of(
            BigInteger.ZERO,
            BigInteger.ONE,
            BigInteger.valueOf(-5),
            largest,
            largest.negate(),
            largest.subtract(BigInteger.ONE))
        .map(unscaled -> (Object) new BigDecimal(unscaled, type.scale()))
        .toJavaList();
  }

  private static List<Object> arrays(List<Object> elements) {
    return List.of(
        List.of(),
        List.of(elements.get(0)),
        Arrays.asList(elements.get(1), null, elements.get(1)),
        elements);
  }

  private static List<Object> maps(List<Object> keys, List<Object> values) {
    return List.of(
        new MapValue(List.of(), List.of()),
        new MapValue(keys.subList(0, 2), Arrays.asList(values.get(1), null)),
        new MapValue(keys.subList(0, 8), values.subList(0, 8)));
  }
}
