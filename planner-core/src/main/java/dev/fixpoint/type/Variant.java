package dev.fixpoint.type;

import dev.fixpoint.diagnostic.SqlException;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A value of the type {@code variant}: a scalar that knows its type, an array of variants, or an
 * object whose keys are unique and sorted. {@link #NULL} is JSON's null, which is not SQL's NULL.
 */
public final class Variant implements Comparable<Variant> {
  public static final Variant NULL = new Variant(null, DataTypes.NULL, 0, 1);

  /**
   * Parts can be shared, so without a bound a value could be exponentially larger than its memory.
   */
  public static final int MOST_WEIGHT = 1 << 24;

  public static final int MOST_DEPTH = 1000;

  private final @Nullable Object content;
  private final DataType type;
  private final int depth;
  private final long weight;

  private Variant(@Nullable Object content, DataType type, int depth, long weight) {
    if (depth > MOST_DEPTH || weight > MOST_WEIGHT) {
      throw tooLarge();
    }
    this.content = content;
    this.type = type;
    this.depth = depth;
    this.weight = weight;
  }

  /** Whether a variant can hold values of this type as scalars. */
  public static boolean isScalarType(DataType type) {
    return switch (type.kind()) {
      case BOOLEAN, STRING, BINARY, DATE, TIMESTAMP, TIMESTAMP_NTZ -> true;
      default -> type.isNumeric();
    };
  }

  /** A scalar. An integer becomes a bigint, and a decimal loses its trailing zeros. */
  public static Variant of(Object value, DataType type) {
    if (!isScalarType(type)) {
      throw new IllegalArgumentException("a variant holds no scalar of type " + type);
    }
    if (type.isIntegral()) {
      return new Variant(((Number) value).longValue(), DataTypes.BIGINT, 0, 1);
    }
    if (value instanceof BigDecimal number) {
      BigDecimal plain = number.stripTrailingZeros();
      plain = plain.setScale(Math.max(plain.scale(), 0));
      return new Variant(
          plain,
          DataTypes.decimal(Math.max(plain.precision(), plain.scale()), plain.scale()),
          0,
          1);
    }
    long length =
        value instanceof String text
            ? text.length()
            : value instanceof byte[] bytes ? bytes.length : 0;
    return new Variant(value, type.inQueries(), 0, 1 + length);
  }

  public static Variant array(List<Variant> elements) {
    return nested(List.copyOf(elements), elements, 0);
  }

  public static Variant object(Map<String, Variant> fields) {
    SortedMap<String, Variant> sorted = new TreeMap<>();
    sorted.putAll(fields);
    return nested(
        Collections.unmodifiableSortedMap(sorted),
        fields.values(),
        fields.keySet().stream().mapToLong(String::length).sum());
  }

  private static Variant nested(Object content, Iterable<Variant> parts, long weightOfKeys) {
    int depth = 0;
    long weight = weightOfKeys;
    for (Variant part : parts) {
      depth = Math.max(depth, part.depth);
      weight += part.weight;
    }
    return new Variant(content, DataTypes.VARIANT, depth + 1, weight + 1);
  }

  public static SqlException tooLarge() {
    return new SqlException(
        "VARIANT_SIZE_LIMIT",
        "a variant holds at most "
            + MOST_WEIGHT
            + " parts and characters, "
            + MOST_DEPTH
            + " deep");
  }

  public boolean isNull() {
    return content == null;
  }

  public boolean isArray() {
    return content instanceof List;
  }

  public boolean isObject() {
    return content instanceof Map;
  }

  /** A scalar's value, of the class that its {@link #type} has; null for anything else. */
  public @Nullable Object scalar() {
    return depth == 0 ? content : null;
  }

  /** A scalar's type; void for null, and variant for an array or an object. */
  public DataType type() {
    return type;
  }

  /** Empty unless it is an array. */
  @SuppressWarnings("unchecked")
  public List<Variant> elements() {
    return content instanceof List<?> elements ? (List<Variant>) elements : List.of();
  }

  /** Empty unless it is an object. */
  @SuppressWarnings("unchecked")
  public SortedMap<String, Variant> fields() {
    return content instanceof SortedMap<?, ?> fields
        ? (SortedMap<String, Variant>) fields
        : Collections.emptySortedMap();
  }

  /** How many parts and characters it holds. */
  public long weight() {
    return weight;
  }

  /** An arbitrary but fixed order: SQL does not order these. */
  @Override
  public int compareTo(Variant other) {
    return toString().compareTo(other.toString());
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Variant that && Objects.deepEquals(content, that.content);
  }

  @Override
  public int hashCode() {
    return content instanceof byte[] bytes ? Arrays.hashCode(bytes) : Objects.hashCode(content);
  }

  @Override
  public String toString() {
    return depth > 0
        ? String.valueOf(content)
        : type + " " + (content instanceof byte[] bytes ? Arrays.toString(bytes) : content);
  }
}
