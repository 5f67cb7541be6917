package dev.fixpoint.interpreter;

import static dev.fixpoint.expr.AggregateRoutine.Property.IGNORES_DUPLICATES;

import dev.fixpoint.expr.AggregateCall;
import dev.fixpoint.expr.AggregateRoutine.Accumulator;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.SortOrder;
import dev.fixpoint.value.number.Zeros;
import io.vavr.collection.Array;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One aggregate call over one group or frame, with its FILTER, DISTINCT and WITHIN GROUP. */
final class Aggregation {
  private final AggregateCall call;
  private final Array<Expression> arguments;
  private final Array<SortOrder> orderBy;
  private final Accumulator accumulator;
  private final Set<Object> seen = new HashSet<>();
  private final List<SortedRow> toSort = new ArrayList<>();

  Aggregation(AggregateCall call) {
    this.call = call;
    this.arguments = call.arguments();
    this.orderBy = call.orderBy();
    this.accumulator = call.newAccumulator();
  }

  /** A row's WITHIN GROUP keys and arguments, if it passes the FILTER. */
  @Nullable SortedRow inputOf(RowContext row) {
    row.execution().step();
    if (!row.satisfies(call.filter())) {
      return null;
    }
    List<@Nullable Object> values = row.valuesOf(arguments);
    return new SortedRow(row.valuesOf(orderBy), values);
  }

  void add(RowContext row) {
    addInput(inputOf(row));
  }

  void addInput(@Nullable SortedRow input) {
    if (input == null) {
      return;
    }
    List<@Nullable Object> values = input.row();
    if (call.isDistinct() && !call.routine().has(IGNORES_DUPLICATES)) {
      if (!seen.add(Keys.of(arguments, values))) {
        return;
      }
      values = Zeros.allUnsigned(values);
    }
    if (orderBy.isEmpty()) {
      accumulator.add(values.toArray());
    } else {
      toSort.add(new SortedRow(input.keys(), values));
    }
  }

  /** The result of the rows so far; more may be added afterwards. */
  @Nullable Object result() {
    if (orderBy.isEmpty()) {
      return accumulator.result();
    }
    toSort.sort(Comparator.comparing(SortedRow::keys, Keys.order(orderBy)));
    Accumulator inOrder = call.newAccumulator();
    toSort.forEach(sorted -> inOrder.add(sorted.row().toArray()));
    return inOrder.result();
  }
}
