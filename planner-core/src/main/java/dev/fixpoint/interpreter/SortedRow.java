package dev.fixpoint.interpreter;

import dev.fixpoint.expr.SortOrder;
import dev.fixpoint.plan.LogicalPlan;
import io.vavr.collection.Array;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A row with the values of the keys that it is sorted by. */
record SortedRow(List<@Nullable Object> keys, List<@Nullable Object> row) {
  /** The rows of a plan in the keys' order. Ties keep the order that they came in. */
  static List<SortedRow> sort(LogicalPlan input, Array<SortOrder> keys, RowContext outer) {
    RowContext scope = outer.over(input);
    List<SortedRow> rows = new ArrayList<>();
    outer
        .open(input)
        .iterator()
        .forEachRemaining(row -> rows.add(new SortedRow(scope.at(row).valuesOf(keys), row)));
    Comparator<List<@Nullable Object>> order = Keys.order(keys);
    rows.sort(
        (left, right) -> {
          outer.execution().step();
          return order.compare(left.keys, right.keys);
        });
    return rows;
  }
}
