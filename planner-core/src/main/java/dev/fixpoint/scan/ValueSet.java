package dev.fixpoint.scan;

import static java.util.Objects.requireNonNull;

import dev.fixpoint.expr.Literal;
import dev.fixpoint.type.DataType;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A set of values of one type: some ranges, and perhaps NULL. Values are ordered as SQL orders
 * them, so NaN is the greatest double, and strings go by code point. It is immutable.
 *
 * <p>It does not know that a type is discrete: between the ints 1 and 2 lies a range too.
 */
public final class ValueSet {
  /** One end of a range. A null value is no bound at all. */
  public record Bound(@Nullable Object value, boolean isIncluded) {
    static final Bound NONE = new Bound(null, false);

    private Bound flipped() {
      return new Bound(value, !isIncluded);
    }
  }

  /** The values between two bounds. */
  public record Range(Bound low, Bound high) {}

  private final DataType type;
  private final Array<Range> ranges;
  private final boolean hasNull;

  private ValueSet(DataType type, Array<Range> ranges, boolean hasNull) {
    this.type = type;
    this.ranges = ranges;
    this.hasNull = hasNull;
  }

  static ValueSet none(DataType type) {
    return new ValueSet(type, Array.empty(), false);
  }

  static ValueSet between(DataType type, Bound low, Bound high) {
    return new ValueSet(type, Array.of(new Range(low, high)), false);
  }

  static ValueSet of(DataType type, Array<Object> values) {
    return union(
        type, values.map(value -> between(type, new Bound(value, true), new Bound(value, true))));
  }

  static ValueSet union(DataType type, Array<ValueSet> sets) {
    ValueSet order = none(type);
    List<Range> merged = new ArrayList<>();
    for (Range next : sets.flatMap(set -> set.ranges).sorted(order::compareLows)) {
      Range last = merged.isEmpty() ? null : merged.get(merged.size() - 1);
      if (last == null || order.leavesGap(last.high(), next.low())) {
        merged.add(next);
      } else if (order.endsBefore(last.high(), next.high())) {
        merged.set(merged.size() - 1, new Range(last.low(), next.high()));
      }
    }
    return new ValueSet(type, Array.ofAll(merged), sets.exists(set -> set.hasNull));
  }

  static ValueSet intersection(DataType type, Array<ValueSet> sets) {
    return sets.size() == 1
        ? sets.head()
        : union(type, sets.map(ValueSet::complement)).complement();
  }

  ValueSet complement() {
    List<Range> gaps = new ArrayList<>();
    Bound low = Bound.NONE;
    for (Range range : ranges) {
      if (range.low().value() != null) {
        gaps.add(new Range(low, range.low().flipped()));
      }
      low = range.high().flipped();
    }
    if (ranges.isEmpty() || low.value() != null) {
      gaps.add(new Range(low, Bound.NONE));
    }
    return new ValueSet(type, Array.ofAll(gaps), !hasNull);
  }

  ValueSet withNull(boolean isMember) {
    return new ValueSet(type, ranges, isMember);
  }

  public DataType type() {
    return type;
  }

  /** In ascending order, with gaps between them. */
  public Array<Range> ranges() {
    return ranges;
  }

  public boolean isEmpty() {
    return ranges.isEmpty() && !hasNull;
  }

  /** The members other than NULL, in ascending order, if each range is a single value. */
  public Option<Array<Object>> values() {
    return Option.when(
        ranges.forAll(
            range ->
                range.low().value() != null
                    && range.high().value() != null
                    && type.compare(range.low().value(), range.high().value()) == 0),
        () -> ranges.map(range -> requireNonNull(range.low().value())));
  }

  /** Whether a value is a member, as when it names a partition; {@code null} is NULL. */
  public boolean contains(@Nullable Object value) {
    return value == null ? hasNull : overlaps(value, value);
  }

  /** Whether a member lies between two values, such as a file's least and greatest. */
  public boolean overlaps(Object min, Object max) {
    int from = 0;
    int to = ranges.size();
    while (from < to) {
      int middle = (from + to) >>> 1;
      if (endsBefore(ranges.get(middle).high(), new Bound(min, true))) {
        from = middle + 1;
      } else {
        to = middle;
      }
    }
    return from < ranges.size()
        && compareLows(ranges.get(from), new Range(new Bound(max, true), Bound.NONE)) <= 0;
  }

  private int compareLows(Range first, Range second) {
    int order = type.compareNullsFirst(first.low().value(), second.low().value());
    return order != 0
        ? order
        : Boolean.compare(second.low().isIncluded(), first.low().isIncluded());
  }

  private boolean endsBefore(Bound first, Bound second) {
    if (first.value() == null || second.value() == null) {
      return first.value() != null;
    }
    int order = type.compare(first.value(), second.value());
    return order < 0 || (order == 0 && !first.isIncluded() && second.isIncluded());
  }

  private boolean leavesGap(Bound high, Bound low) {
    if (high.value() == null || low.value() == null) {
      return false;
    }
    int order = type.compare(high.value(), low.value());
    return order < 0 || (order == 0 && !high.isIncluded() && !low.isIncluded());
  }

  /** Such as <code>{NULL, 1, [5, 9), (20, ∞)}</code>. */
  @Override
  public String toString() {
    Array<String> members = ranges.map(this::text);
    return (hasNull ? members.prepend("NULL") : members).mkString("{", ", ", "}");
  }

  private String text(Range range) {
    Bound low = range.low();
    Bound high = range.high();
    String from =
        low.value() == null
            ? "(-∞"
            : (low.isIncluded() ? "[" : "(") + new Literal(low.value(), type);
    String to =
        high.value() == null
            ? "∞)"
            : new Literal(high.value(), type) + (high.isIncluded() ? "]" : ")");
    return low.value() != null
            && high.value() != null
            && type.compare(low.value(), high.value()) == 0
        ? new Literal(low.value(), type).toString()
        : from + ", " + to;
  }
}
