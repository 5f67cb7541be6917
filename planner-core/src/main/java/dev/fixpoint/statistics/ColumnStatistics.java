package dev.fixpoint.statistics;

import io.vavr.collection.Array;
import io.vavr.control.Option;

/**
 * The distribution of one column's values. A value has the class that {@link
 * dev.fixpoint.type.TypeKind} gives for the column's type; one of another class is ignored.
 */
public final class ColumnStatistics {
  /** Nothing is known. */
  public static final ColumnStatistics UNKNOWN =
      new ColumnStatistics(
          Option.none(), Option.none(), Array.empty(), Array.empty(), Array.empty());

  /** A value that is not NULL, and the number of rows that hold it. */
  public record CommonValue(Object value, long rows) {
    /** Does not show the value. */
    @Override
    public String toString() {
      return "a value of " + rows + " rows";
    }
  }

  private final Option<Long> nulls;
  private final Option<Long> distinctValues;
  private final Array<Object> range;
  private final Array<CommonValue> commonValues;
  private final Array<Object> histogram;

  private ColumnStatistics(
      Option<Long> nulls,
      Option<Long> distinctValues,
      Array<Object> range,
      Array<CommonValue> commonValues,
      Array<Object> histogram) {
    this.nulls = nulls;
    this.distinctValues = distinctValues;
    this.range = range;
    this.commonValues = commonValues;
    this.histogram = histogram;
  }

  /** Sets the number of rows that hold NULL. */
  public ColumnStatistics withNulls(long rows) {
    return new ColumnStatistics(Option.some(rows), distinctValues, range, commonValues, histogram);
  }

  /** Sets the number of distinct values, not counting NULL. */
  public ColumnStatistics withDistinctValues(long count) {
    return new ColumnStatistics(nulls, Option.some(count), range, commonValues, histogram);
  }

  public ColumnStatistics withRange(Object minimum, Object maximum) {
    return new ColumnStatistics(
        nulls, distinctValues, Array.of(minimum, maximum), commonValues, histogram);
  }

  /** Sets the most common values, in any order. A skewed join key needs a few hundred. */
  public ColumnStatistics withCommonValues(Array<CommonValue> values) {
    return new ColumnStatistics(nulls, distinctValues, range, values, histogram);
  }

  /**
   * Sets an equi-depth histogram of the values other than the common ones: ascending bounds, with
   * equally many rows between each two.
   */
  public ColumnStatistics withHistogram(Array<?> bounds) {
    return new ColumnStatistics(nulls, distinctValues, range, commonValues, Array.narrow(bounds));
  }

  public Option<Long> nulls() {
    return nulls;
  }

  public Option<Long> distinctValues() {
    return distinctValues;
  }

  /** The minimum and the maximum, or nothing. */
  public Array<Object> range() {
    return range;
  }

  public Array<CommonValue> commonValues() {
    return commonValues;
  }

  public Array<Object> histogram() {
    return histogram;
  }
}
