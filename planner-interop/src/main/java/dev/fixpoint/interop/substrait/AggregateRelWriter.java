package dev.fixpoint.interop.substrait;

import dev.fixpoint.expr.AggregateCall;
import dev.fixpoint.expr.Alias;
import dev.fixpoint.expr.Column;
import dev.fixpoint.interop.substrait.function.Reduction;
import dev.fixpoint.interop.substrait.message.Document;
import dev.fixpoint.interop.substrait.message.RelMeasure;
import dev.fixpoint.interop.substrait.message.TypedRel;
import dev.fixpoint.interop.substrait.message.Value;
import dev.fixpoint.plan.Aggregate;
import dev.fixpoint.plan.GroupingSets;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** Writes aggregations. Keys and arguments are computed below them, and Spark's results above. */
final class AggregateRelWriter {
  private record Task(Reduction reduction, Option<Value> filter) {
    Array<Value> inputs() {
      return reduction.invocation().arguments().appendAll(filter);
    }
  }

  /** Consumers disagree on whether a key or a measure that is listed twice gives two fields. */
  private static final class Listing<T> {
    private final Map<T, Integer> positions = new LinkedHashMap<>();

    int add(T item) {
      return positions.computeIfAbsent(item, unknown -> positions.size());
    }

    Array<T> items() {
      return Array.ofAll(positions.keySet());
    }
  }

  private final Document document;
  private final RexWriter expressions;

  AggregateRelWriter(Document document, RexWriter expressions) {
    this.document = document;
    this.expressions = expressions;
  }

  Layout write(Aggregate aggregate, FieldScope scope) {
    Listing<Value> keys = new Listing<>();
    Array<Integer> positions = expressions.writeAll(aggregate.keys(), scope).map(keys::add);
    Array<Array<Integer>> sets = Array.<Array<Integer>>of(Array.range(0, keys.items().size()));
    return write(
        keys.items(),
        sets,
        aggregate.aggregates(),
        scope,
        rows -> positions.map(rows::field),
        aggregate.output());
  }

  /** The lowering has put the keys in order, and seen to it that nothing reads the grouping id. */
  Layout write(GroupingSets grouping, FieldScope scope) {
    Array<Value> keys = expressions.writeAll(grouping.keys(), scope);
    return write(
        keys,
        grouping.sets(),
        grouping.aggregates(),
        scope,
        rows -> Array.tabulate(keys.size(), rows::field),
        grouping.output().remove(grouping.groupingId()));
  }

  private Layout write(
      Array<Value> keys,
      Array<Array<Integer>> sets,
      Array<Alias> aggregates,
      FieldScope scope,
      Function<TypedRel, Array<Value>> keysOfResult,
      Array<Column> output) {
    Array<Task> tasks = aggregates.map(alias -> taskOf((AggregateCall) alias.expression(), scope));
    Listing<Value> arguments = new Listing<>();
    tasks.flatMap(Task::inputs).filter(value -> !keys.contains(value)).forEach(arguments::add);
    TypedRel input = scope.row().rows().project(keys.appendAll(arguments.items()));
    UnaryOperator<Value> toField =
        value ->
            input.field(
                keys.contains(value) ? keys.indexOf(value) : keys.size() + arguments.add(value));

    Listing<RelMeasure> measures = new Listing<>();
    Array<Integer> positions =
        tasks.map(
            task ->
                measures.add(
                    document.measure(
                        task.reduction().invocation().map(toField), task.filter().map(toField))));
    TypedRel groups =
        input.aggregate(Array.tabulate(keys.size(), input::field), sets, measures.items());
    Array<Value> results =
        tasks.zipWith(
            positions,
            (task, position) ->
                task.reduction().finish().apply(groups.field(keys.size() + position)));
    return new Layout(groups.project(keysOfResult.apply(groups).appendAll(results)), output);
  }

  /** An argument is computed for all rows, so it gets NULL for those that the filter rejects. */
  private Task taskOf(AggregateCall call, FieldScope scope) {
    Array<Value> arguments = expressions.writeAll(call.arguments(), scope);
    if (call.filter().isTrue()) {
      return new Task(expressions.reduction(call, arguments), Option.none());
    }
    Value filter = expressions.terms().isTrue(expressions.write(call.filter(), scope));
    Array<Value> guarded =
        arguments.zipWith(
            call.arguments(),
            (value, argument) -> argument.canFail() ? filter.thenOrNull(value) : value);
    return new Task(expressions.reduction(call, guarded), Option.some(filter));
  }
}
