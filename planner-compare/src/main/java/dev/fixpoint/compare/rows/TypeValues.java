package dev.fixpoint.compare.rows;

import static java.util.Objects.requireNonNull;

import dev.fixpoint.expr.Literal;
import dev.fixpoint.type.ArrayType;
import dev.fixpoint.type.CharType;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.DataTypes;
import dev.fixpoint.type.DecimalType;
import dev.fixpoint.type.IntervalType;
import dev.fixpoint.type.MapType;
import dev.fixpoint.type.MapValue;
import dev.fixpoint.type.StructType;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The values that are made up for a type. There are none for a type that Fixpoint does not define.
 *
 * @param common few, so that they repeat and match across tables
 * @param edges the ends of the range, and whatever else tends to be forgotten
 */
public record TypeValues(Array<Object> common, Array<Object> edges) {
  private static final Map<DataType, TypeValues> KNOWN = new ConcurrentHashMap<>();
  private static final TypeValues NONE = new TypeValues(Array.empty(), Array.empty());

  /** The values of a type. Those of CHAR and VARCHAR fit their length. */
  public static TypeValues of(DataType type) {
    TypeValues values = KNOWN.get(type);
    if (values == null) {
      values = create(type);
      KNOWN.put(type, values);
    }
    return values;
  }

  /** A value as a column of the declared type holds it: cut to its length, and padded. */
  public static @Nullable Object stored(@Nullable Object value, DataType declared) {
    if (!(declared instanceof CharType chars && value instanceof String text)) {
      return value;
    }
    int length = text.codePointCount(0, text.length());
    return length > chars.length()
        ? text.substring(0, text.offsetByCodePoints(0, chars.length()))
        : text + " ".repeat(chars.isVarying() ? 0 : chars.length() - length);
  }

  private static TypeValues create(DataType type) {
    return switch (type.kind()) {
      case BOOLEAN -> common(true, false).withEdges(true, false);
      case TINYINT, SMALLINT, INT, BIGINT -> integers().as(type);
      case FLOAT ->
          common(1f, 0f, 1.5f, -1f, 0.1f)
              .withEdges(
                  Float.NaN,
                  -0f,
                  Float.POSITIVE_INFINITY,
                  Float.MAX_VALUE,
                  -Float.MAX_VALUE,
                  0x1p24f);
      case DOUBLE -> doubles();
      case DECIMAL -> decimals((DecimalType) type);
      case STRING -> strings().map(text -> requireNonNull(stored(text, type)));
      case BINARY ->
          common(new byte[] {1}, new byte[0]).withEdges(new byte[] {-1}, new byte[] {1, 0});
      case DATE -> dates();
      case TIMESTAMP_NTZ -> clockTimes();
      case TIMESTAMP -> clockTimes().map(time -> ((LocalDateTime) time).toInstant(ZoneOffset.UTC));
      case TIME -> common("12:00:00", "00:00:00", "01:02:03").withEdges("23:59:59.999999").as(type);
      case YEAR_MONTH_INTERVAL ->
          common(1, 0, 12, -1)
              .withEdges(Integer.MAX_VALUE, Integer.MIN_VALUE)
              .from(IntervalType.YEAR_TO_MONTH, type);
      case DAY_TIME_INTERVAL ->
          common(86_400_000_000L, 0L, -1L)
              .withEdges(Long.MAX_VALUE, Long.MIN_VALUE)
              .from(IntervalType.DAY_TO_SECOND, type);
      case ARRAY -> arrays(of(((ArrayType) type).element()));
      case MAP -> maps((MapType) type);
      case STRUCT -> structs((StructType) type);
      default -> NONE;
    };
  }

  /** As text. Each type keeps those in its range. */
  private static TypeValues integers() {
    return common(1, 0, 2, -1, 3)
        .withEdges(
            10,
            -3,
            Byte.MAX_VALUE,
            Byte.MIN_VALUE,
            128,
            Short.MAX_VALUE,
            Short.MIN_VALUE,
            16_777_217,
            Integer.MAX_VALUE,
            Integer.MIN_VALUE,
            Integer.MAX_VALUE - 1,
            1L << 31,
            (1L << 32) + 1,
            1L << 53,
            (1L << 53) + 1,
            Long.MAX_VALUE,
            Long.MAX_VALUE - 1,
            Long.MIN_VALUE)
        .map(Object::toString);
  }

  private static TypeValues doubles() {
    return common(1.0, 0.0, 1.5, -1.0, 2.0, 0.1)
        .withEdges(
            Double.NaN,
            -0.0,
            Double.NaN,
            -0.0,
            Double.POSITIVE_INFINITY,
            Double.NEGATIVE_INFINITY,
            Double.MAX_VALUE,
            -Double.MAX_VALUE,
            Double.MIN_VALUE,
            0x1p53,
            -0.5,
            2.5);
  }

  private static TypeValues decimals(DecimalType type) {
    BigDecimal unit = BigDecimal.ONE.movePointLeft(type.scale());
    BigDecimal greatest =
        BigDecimal.ONE.movePointRight(type.precision() - type.scale()).subtract(unit);
    return common("1", "0", "1.5", "-1", "2", "0.1")
        .withEdges(
            greatest,
            greatest.negate(),
            unit,
            BigDecimal.ONE.add(unit),
            "1.05",
            "-0.5",
            "2.5",
            "0.45",
            "1.4445",
            "0.333333333333333333",
            "2147483647.5")
        .map(Object::toString)
        .as(type);
  }

  private static TypeValues strings() {
    return common("a", "ab", "1", "", "b", "A")
        .withEdges(
            "aba",
            "ba",
            "a%",
            "a_b",
            " a ",
            "01",
            "10",
            "2",
            "1.0",
            "a\nb",
            "ß",
            "😀",
            "İ",
            "a,b",
            "a b",
            "2020-01-01");
  }

  private static TypeValues dates() {
    return common("2020-01-01", "2020-01-02", "2020-01-31", "2019-12-31")
        .withEdges(
            "0001-01-01",
            "9999-12-31",
            "2020-02-29",
            "1970-01-01",
            "1969-12-31",
            "2019-02-28",
            "2020-03-01",
            "2020-03-31",
            "2020-04-30",
            "2020-12-31",
            "2021-01-03",
            "2100-02-28")
        .map(text -> LocalDate.parse((String) text));
  }

  private static TypeValues clockTimes() {
    return common("2020-01-01T00:00:00", "2020-01-01T12:00:00", "2020-01-02T00:00:00")
        .withEdges(
            "0001-01-01T00:00:00",
            "9999-12-31T23:59:59.999999",
            "1969-12-31T23:59:59.5",
            "2020-01-01T23:59:59.999999",
            "2020-02-29T01:30:00",
            "2020-12-31T23:00:00",
            "2020-03-08T10:30:00",
            "2020-11-01T08:30:00")
        .map(text -> LocalDateTime.parse((String) text));
  }

  private static TypeValues arrays(TypeValues elements) {
    if (elements.common.isEmpty()) {
      return common(List.of()).withEdges(Collections.singletonList(null));
    }
    Object first = elements.nth(0);
    return common(
            List.of(first, elements.nth(2)),
            List.of(),
            List.of(first),
            List.of(elements.nth(1), elements.nth(1)))
        .withEdges(
            Arrays.asList(first, null),
            Collections.singletonList(null),
            List.of(elements.nth(2), first, elements.nth(2)));
  }

  private static TypeValues maps(MapType type) {
    TypeValues keys = of(type.keyType());
    TypeValues values = of(type.valueType());
    MapValue empty = new MapValue(List.of(), List.of());
    if (keys.common.size() < 2 || values.common.isEmpty()) {
      return common(empty).withEdges(empty);
    }
    List<Object> twoKeys = List.of(keys.nth(0), keys.nth(1));
    return common(
            new MapValue(List.of(keys.nth(0)), Arrays.asList(values.nth(0))),
            empty,
            new MapValue(twoKeys, Arrays.asList(values.nth(1), values.nth(0))))
        .withEdges(
            new MapValue(List.of(keys.nth(0)), Collections.singletonList(null)),
            new MapValue(twoKeys, Arrays.asList(values.nth(0), null)));
  }

  private static TypeValues structs(StructType type) {
    Array<TypeValues> fields = type.fields().map(field -> of(field.type()));
    int last = fields.size() - 1;
    return common(
            struct(fields, i -> 0),
            struct(fields, i -> i == 0 ? 1 : 0),
            struct(fields, i -> i == last ? -1 : 0))
        .withEdges(struct(fields, i -> -1), struct(fields, i -> i == last ? 3 : -1));
  }

  /** Each field has the common value at a position, or NULL for -1. */
  private static Object struct(Array<TypeValues> fields, IntFunction<Integer> position) {
    List<@Nullable Object> values = new ArrayList<>();
    for (int i = 0; i < fields.size(); i++) {
      int wanted = position.apply(i);
      values.add(wanted < 0 || fields.get(i).common.isEmpty() ? null : fields.get(i).nth(wanted));
    }
    return values;
  }

  private static TypeValues common(Object... values) {
    return new TypeValues(Array.of(values), Array.empty());
  }

  private TypeValues withEdges(Object... values) {
    return new TypeValues(common, Array.of(values));
  }

  private Object nth(int position) {
    return common.get(position % common.size());
  }

  private TypeValues map(UnaryOperator<Object> change) {
    return new TypeValues(common.map(change), edges.map(change));
  }

  private TypeValues as(DataType type) {
    return from(DataTypes.STRING, type);
  }

  private TypeValues from(DataType source, DataType type) {
    Function<Object, Option<Object>> cast =
        value -> NearValues.cast(new Literal(value, source), type);
    return new TypeValues(common.flatMap(cast).distinct(), edges.flatMap(cast).distinct());
  }
}
