package dev.fixpoint.testkit.generate;

import dev.fixpoint.type.DataType;
import dev.fixpoint.type.DataTypes;
import dev.fixpoint.type.IntervalType;
import dev.fixpoint.type.StructField;
import io.vavr.collection.Array;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;

/**
 * The values that are generated for a type.
 *
 * @param weight how often a column has this type, against the other domains' weights
 * @param common few, so that they repeat and match across tables
 * @param edges the ends of the range, and whatever else tends to be forgotten
 */
record Domain(DataType type, int weight, Array<Object> common, Array<Object> edges) {
  static final DataType INTS = DataTypes.array(DataTypes.INT);
  static final DataType MONEY = DataTypes.decimal(5, 2);
  static final DataType PAIR =
      DataTypes.struct(new StructField("x", DataTypes.INT), new StructField("y", DataTypes.STRING));

  static final Array<Domain> STANDARD = numbers().appendAll(times()).appendAll(others());

  Object value(Dice dice, int edgePercent) {
    return dice.pick(dice.percent(edgePercent) ? edges : common);
  }

  private static Array<Domain> numbers() {
    return Array.of(
        of(DataTypes.INT, 10, 1, 0, 2, -1, 3)
            .withEdges(
                Integer.MAX_VALUE,
                Integer.MIN_VALUE,
                Integer.MAX_VALUE - 1,
                10,
                -3,
                128,
                16_777_217),
        of(DataTypes.BIGINT, 8, 1L, 0L, 2L, -1L, 3L)
            .withEdges(
                Long.MAX_VALUE, Long.MIN_VALUE, 1L << 31, (1L << 32) + 1, 1L << 53, (1L << 53) + 1),
        of(DataTypes.SMALLINT, 1, (short) 1, (short) 0, (short) 2, (short) -1)
            .withEdges(Short.MAX_VALUE, Short.MIN_VALUE),
        of(DataTypes.TINYINT, 2, (byte) 1, (byte) 0, (byte) 2, (byte) -1)
            .withEdges(Byte.MAX_VALUE, Byte.MIN_VALUE),
        of(DataTypes.DOUBLE, 14, 1.0, 0.0, 1.5, -1.0, 2.0, 0.1)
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
                -0.5),
        of(DataTypes.FLOAT, 2, 1f, 0f, 1.5f, -1f, 0.1f)
            .withEdges(
                Float.NaN,
                -0f,
                Float.POSITIVE_INFINITY,
                Float.MAX_VALUE,
                -Float.MAX_VALUE,
                0x1p24f),
        of(MONEY, 6, "1.00", "0.00", "1.50", "-1.00", "2.00")
            .withEdges("999.99", "-999.99", "0.01", "1.05", "-0.50")
            .parsedBy(BigDecimal::new),
        of(DataTypes.decimal(12, 1), 2, "1.0", "0.0", "1.5", "-1.0", "1.1")
            .withEdges("99999999999.9", "-99999999999.9", "2147483647.5")
            .parsedBy(BigDecimal::new));
  }

  private static Array<Domain> times() {
    Domain clockTimes =
        of(
                DataTypes.TIMESTAMP_NTZ,
                1,
                "2020-01-01T00:00:00",
                "2020-01-01T12:00:00",
                "2020-01-02T00:00:00")
            .withEdges(
                "0001-01-01T00:00:00", "9999-12-31T23:59:59.999999", "1969-12-31T23:59:59.5");
    return Array.of(
        of(DataTypes.DATE, 4, "2020-01-01", "2020-01-02", "2020-01-31", "2019-12-31")
            .withEdges("0001-01-01", "9999-12-31", "2020-02-29", "1970-01-01")
            .parsedBy(LocalDate::parse),
        new Domain(DataTypes.TIMESTAMP, 2, clockTimes.common, clockTimes.edges)
            .parsedBy(text -> Instant.parse(text + "Z")),
        clockTimes.parsedBy(LocalDateTime::parse),
        of(IntervalType.YEAR_TO_MONTH, 1, 1, 0, 12, -1)
            .withEdges(Integer.MAX_VALUE, Integer.MIN_VALUE),
        of(IntervalType.DAY_TO_SECOND, 1, 86_400_000_000L, 0L, -1L)
            .withEdges(Long.MAX_VALUE, Long.MIN_VALUE));
  }

  private static Array<Domain> others() {
    return Array.of(
        of(DataTypes.BOOLEAN, 8, true, false).withEdges(true, false),
        of(DataTypes.STRING, 14, "a", "ab", "1", "", "b", "A")
            .withEdges("aba", "ba", "a%", "a_b", " a ", "01", "10", "2", "1.0", "a\nb", "ß", "😀"),
        of(DataTypes.BINARY, 1, new byte[] {1}, new byte[0])
            .withEdges(new byte[] {-1}, new byte[] {1, 0}),
        of(INTS, 4, List.of(1, 2), List.of(), List.of(1), List.of(0, 0))
            .withEdges(Arrays.asList(1, null), Collections.singletonList(null), List.of(2, 1, 2)),
        of(PAIR, 2, List.of(1, "a"), List.of(0, "a"), Arrays.asList(1, null))
            .withEdges(Arrays.asList(null, null), Arrays.asList(null, "")));
  }

  private static Domain of(DataType type, int weight, Object... common) {
    return new Domain(type, weight, Array.of(common), Array.empty());
  }

  private Domain withEdges(Object... values) {
    return new Domain(type, weight, common, Array.of(values));
  }

  private Domain parsedBy(Function<String, Object> parse) {
    Function<Object, Object> fromText = text -> parse.apply((String) text);
    return new Domain(type, weight, common.map(fromText), edges.map(fromText));
  }
}
