package dev.fixpoint.interpreter;

import dev.fixpoint.expr.AggregateCall;
import dev.fixpoint.expr.Alias;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.plan.Aggregate;
import dev.fixpoint.plan.GroupingSets;
import dev.fixpoint.value.number.Zeros;
import io.vavr.collection.Array;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The groups of one set of keys, in the order in which they were first seen. */
final class GroupTable {
  private record Group(List<@Nullable Object> keys, Array<Aggregation> aggregations) {}

  private final Array<? extends Expression> keys;
  private final Array<Alias> aggregates;
  private final Map<Object, Group> groups = new LinkedHashMap<>();

  private GroupTable(Array<? extends Expression> keys, Array<Alias> aggregates, boolean global) {
    this.keys = keys;
    this.aggregates = aggregates;
    if (global) {
      groupOf(Collections.nCopies(keys.size(), null));
    }
  }

  static Rows rows(Aggregate aggregate, RowContext outer) {
    GroupTable grouping =
        new GroupTable(aggregate.keys(), aggregate.aggregates(), aggregate.isGlobal());
    RowContext scope = outer.over(aggregate.child());
    outer
        .open(aggregate.child())
        .iterator()
        .forEachRemaining(row -> grouping.add(scope.at(row).valuesOf(aggregate.keys()), scope));
    return grouping.results(List.of());
  }

  static Rows rows(GroupingSets node, RowContext outer) {
    Array<Array<Integer>> sets = node.sets();
    Array<GroupTable> groupings =
        sets.map(set -> new GroupTable(node.keys(), node.aggregates(), set.isEmpty()));
    RowContext scope = outer.over(node.child());
    Rows input = outer.open(node.child());
    for (List<@Nullable Object> row = input.next(); row != null; row = input.next()) {
      List<@Nullable Object> values = scope.at(row).valuesOf(node.keys());
      for (int i = 0; i < sets.size(); i++) {
        groupings.get(i).add(only(sets.get(i), values), scope);
      }
    }
    return Rows.concat(
        Array.range(0, sets.size()).iterator(),
        i -> groupings.get(i).results(Collections.singletonList(node.groupingIdOf(sets.get(i)))));
  }

  private static List<@Nullable Object> only(Array<Integer> set, List<@Nullable Object> values) {
    List<@Nullable Object> kept = new ArrayList<>(Collections.nCopies(values.size(), null));
    set.forEach(position -> kept.set(position, values.get(position)));
    return kept;
  }

  private void add(List<@Nullable Object> keyValues, RowContext row) {
    groupOf(keyValues).aggregations().forEach(aggregation -> aggregation.add(row));
  }

  private Group groupOf(List<@Nullable Object> keyValues) {
    return groups.computeIfAbsent(
        Keys.of(keys, keyValues),
        key ->
            new Group(
                Zeros.allUnsigned(keyValues),
                aggregates.map(alias -> new Aggregation((AggregateCall) alias.expression()))));
  }

  private Rows results(List<@Nullable Object> afterKeys) {
    return Rows.concat(
        groups.values().iterator(),
        group -> {
          List<@Nullable Object> row = Rows.joined(group.keys(), afterKeys);
          group.aggregations().forEach(aggregation -> row.add(aggregation.result()));
          return Rows.one(row);
        });
  }
}
