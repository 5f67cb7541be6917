package dev.fixpoint.interop.substrait;

import dev.fixpoint.expr.AggregateCall;
import dev.fixpoint.expr.AggregateRoutine;
import dev.fixpoint.expr.Alias;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.WindowCall;
import dev.fixpoint.expr.WindowFrame;
import dev.fixpoint.expr.WindowOnlyCall;
import dev.fixpoint.interop.substrait.function.Reduction;
import dev.fixpoint.interop.substrait.function.WindowMappings;
import dev.fixpoint.interop.substrait.lowering.ExtremeStrings;
import dev.fixpoint.interop.substrait.message.Document;
import dev.fixpoint.interop.substrait.message.Frame;
import dev.fixpoint.interop.substrait.message.SortKey;
import dev.fixpoint.interop.substrait.message.TypeMessages;
import dev.fixpoint.interop.substrait.message.TypedRel;
import dev.fixpoint.interop.substrait.message.Value;
import dev.fixpoint.plan.Window;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.function.Function;

/** Writes window functions, as expressions of a projection. */
final class WindowWriter {
  private record Task(Reduction reduction, Frame frame) {}

  private final Document document;
  private final RexWriter expressions;

  WindowWriter(Document document, RexWriter expressions) {
    this.document = document;
    this.expressions = expressions;
  }

  Layout write(Window window, FieldScope scope) {
    TypedRel input = scope.row().rows();
    int width = input.width();
    Array<Task> tasks =
        Array.tabulate(window.functions().size(), i -> taskOf(window.call(i), scope));
    Array<Value> calls =
        tasks.map(task -> document.over(task.reduction().invocation(), task.frame()));
    TypedRel extended = input.project(Array.<Value>tabulate(width, input::field).appendAll(calls));
    Array<Value> results =
        tasks.zipWithIndex((task, i) -> task.reduction().finish().apply(extended.field(width + i)));
    return new Layout(
        extended.project(Array.<Value>tabulate(width, extended::field).appendAll(results)),
        scope.row().columns().appendAll(window.functions().map(Alias::column)));
  }

  private Task taskOf(WindowCall call, FieldScope scope) {
    Frame frame = frameOf(call, scope);
    Function<Expression, Value> translator = argument -> expressions.write(argument, scope);
    if (call.function() instanceof WindowOnlyCall function) {
      String name = function.routine().name();
      if (!expressions.isBuiltin(function.id())) {
        throw TypeMessages.lacking("the engine's own window function `" + name + "`");
      }
      return new Task(
          WindowMappings.translate(name, function.arguments(), function.type(), translator), frame);
    }
    AggregateCall aggregate = (AggregateCall) call.function();
    String name = aggregate.routine().name();
    if (WindowMappings.takesByPosition(name)
        && aggregate.filter().isTrue()
        && expressions.isBuiltin(aggregate.id())) {
      return new Task(
          WindowMappings.translate(name, aggregate.arguments(), aggregate.type(), translator),
          frame);
    }
    Array<Value> arguments = filteredArguments(aggregate, scope);
    if (ExtremeStrings.isOne(aggregate)
        && frame.start().isEmpty()
        && frame.end().isEmpty()
        && expressions.isBuiltin(aggregate.id())) {
      return firstInOrder(arguments.head(), name.equals("min"), frame);
    }
    return new Task(expressions.reduction(aggregate, arguments), frame);
  }

  /** A window function has no filter in Substrait, but most skip a row whose argument is NULL. */
  private Array<Value> filteredArguments(AggregateCall call, FieldScope scope) {
    Array<Value> arguments = expressions.writeAll(call.arguments(), scope);
    if (call.filter().isTrue()) {
      return arguments;
    }
    if (!call.routine().has(AggregateRoutine.Property.SKIPS_NULLS) || arguments.isEmpty()) {
      throw TypeMessages.lacking("FILTER on `" + call.routine().name() + "` over a window");
    }
    return arguments.map(expressions.write(call.filter(), scope)::thenOrNull);
  }

  private static Task firstInOrder(Value value, boolean ascending, Frame partition) {
    Array<SortKey> order = Array.of(new SortKey(value, ascending, false));
    return new Task(
        WindowMappings.first(value),
        new Frame(partition.partitionBy(), order, true, Option.none(), Option.some(0L)));
  }

  private Frame frameOf(WindowCall call, FieldScope scope) {
    WindowFrame frame = call.frame();
    Array<Value> partition =
        expressions.writeAll(call.partitionBy().filter(key -> !(key instanceof Literal)), scope);
    Array<SortKey> order = expressions.sortKeys(call.orderBy(), scope);
    boolean countsRows = frame.unit() == WindowFrame.Unit.ROWS;
    boolean hasOffset = !frame.start().offset().isNull() || !frame.end().offset().isNull();
    if (!countsRows && hasOffset && !order.exists(key -> key.key().type().isIntegral())) {
      throw TypeMessages.lacking("a RANGE offset on another key than a column of whole numbers");
    }
    return !countsRows && order.isEmpty()
        ? new Frame(partition, order, true, Option.none(), Option.none())
        : new Frame(
            partition, order, countsRows, distanceOf(frame.start()), distanceOf(frame.end()));
  }

  private static Option<Long> distanceOf(WindowFrame.Bound bound) {
    long offset = bound.offset().value() instanceof Number number ? number.longValue() : 0;
    return switch (bound.side()) {
      case UNBOUNDED_PRECEDING, UNBOUNDED_FOLLOWING -> Option.none();
      case PRECEDING -> Option.some(-offset);
      case CURRENT_ROW, FOLLOWING -> Option.some(offset);
    };
  }
}
