package dev.fixpoint.interop.substrait.message;

import io.substrait.proto.Expression.WindowFunction;
import io.vavr.collection.Array;
import io.vavr.control.Option;

/**
 * The rows that a window function sees.
 *
 * @param start how far after the current row the frame starts, or before it if negative; nothing if
 *     it starts with the partition
 * @param end likewise
 */
public record Frame(
    Array<Value> partitionBy,
    Array<SortKey> orderBy,
    boolean countsRows,
    Option<Long> start,
    Option<Long> end) {
  WindowFunction.Builder message() {
    return WindowFunction.newBuilder()
        .addAllPartitions(partitionBy.map(Value::message))
        .addAllSorts(orderBy.map(SortKey::message))
        .setBoundsType(
            countsRows
                ? WindowFunction.BoundsType.BOUNDS_TYPE_ROWS
                : WindowFunction.BoundsType.BOUNDS_TYPE_RANGE)
        .setLowerBound(bound(start))
        .setUpperBound(bound(end));
  }

  private static WindowFunction.Bound.Builder bound(Option<Long> distance) {
    WindowFunction.Bound.Builder bound = WindowFunction.Bound.newBuilder();
    if (distance.isEmpty()) {
      return bound.setUnbounded(WindowFunction.Bound.Unbounded.getDefaultInstance());
    }
    long offset = distance.get();
    if (offset == 0) {
      return bound.setCurrentRow(WindowFunction.Bound.CurrentRow.getDefaultInstance());
    }
    return offset < 0
        ? bound.setPreceding(WindowFunction.Bound.Preceding.newBuilder().setOffset(-offset))
        : bound.setFollowing(WindowFunction.Bound.Following.newBuilder().setOffset(offset));
  }
}
