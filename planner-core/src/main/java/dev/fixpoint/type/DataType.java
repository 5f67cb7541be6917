package dev.fixpoint.type;

import org.jspecify.annotations.Nullable;

/**
 * A SQL type. Types carry no nullability, and two are equal if they are spelled alike. To add one,
 * extend {@link UserType}.
 */
public abstract class DataType implements TypePattern {
  private final TypeKind kind;

  DataType(TypeKind kind) {
    this.kind = kind;
  }

  public final TypeKind kind() {
    return kind;
  }

  /** As Spark spells it: {@code int}, {@code decimal(12,2)}, {@code array<string>}. */
  public abstract String name();

  /** Orders two values that are not NULL. NaN is the greatest double, and -0.0 equals 0.0. */
  public abstract int compare(Object left, Object right);

  /** Orders two values with NULL first. */
  public final int compareNullsFirst(@Nullable Object left, @Nullable Object right) {
    return left == null || right == null
        ? Boolean.compare(left != null, right != null)
        : compare(left, right);
  }

  /** An object whose equals and hashCode agree with {@link #compare}, for hash tables. */
  public Object key(Object value) {
    return value;
  }

  public final @Nullable Object keyOrNull(@Nullable Object value) {
    return value == null ? null : key(value);
  }

  /** Whether values can be compared and sorted. */
  public boolean isOrderable() {
    return true;
  }

  /** Whether values that compare as equal are alike in every way. Not so for 0.0 and -0.0. */
  public boolean equalMeansIdentical() {
    return !isFloatingPoint();
  }

  /** The type that a column declared with this one has in a query: CHAR and VARCHAR are strings. */
  public DataType inQueries() {
    return this;
  }

  /** How many arrays, maps and structs its innermost part lies in. */
  public int depth() {
    return 0;
  }

  /** Whether this type or one nested in it is of a kind. */
  public boolean contains(TypeKind wanted) {
    return kind == wanted;
  }

  @Override
  public final boolean matches(DataType type) {
    return equals(type);
  }

  public final boolean is(TypeKind wanted) {
    return kind == wanted;
  }

  public final boolean isIntegral() {
    return kind == TypeKind.INT
        || kind == TypeKind.BIGINT
        || kind == TypeKind.SMALLINT
        || kind == TypeKind.TINYINT;
  }

  public final boolean isFloatingPoint() {
    return kind == TypeKind.DOUBLE || kind == TypeKind.FLOAT;
  }

  public final boolean isNumeric() {
    return isIntegral() || isFloatingPoint() || kind == TypeKind.DECIMAL;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return this == other
        || (other instanceof DataType that && kind == that.kind && name().equals(that.name()));
  }

  @Override
  public int hashCode() {
    return name().hashCode();
  }

  @Override
  public final String toString() {
    return name();
  }
}
