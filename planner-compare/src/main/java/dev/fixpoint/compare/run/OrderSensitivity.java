package dev.fixpoint.compare.run;

import dev.fixpoint.expr.AggregateCall;
import dev.fixpoint.expr.AggregateRoutine;
import dev.fixpoint.expr.Alias;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.NamedExpression;
import dev.fixpoint.expr.SortOrder;
import dev.fixpoint.expr.WindowCall;
import dev.fixpoint.expr.WindowFrame;
import dev.fixpoint.expr.WindowOnlyCall;
import dev.fixpoint.plan.Aggregate;
import dev.fixpoint.plan.Distinct;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.RecursiveUnion;
import dev.fixpoint.plan.SetOperation;
import dev.fixpoint.plan.Window;
import dev.fixpoint.tree.Trait;
import io.vavr.collection.Array;

/** What the result of an aggregation, a window or a Distinct owes to the order of its input. */
final class OrderSensitivity {
  private OrderSensitivity() {}

  static boolean dependsOnOrder(LogicalPlan node) {
    return functionsOf(node).exists(OrderSensitivity::dependsOnOrder);
  }

  /** Whether the node's rows may depend on an order, or on which of 0.0 and -0.0 it keeps. */
  static boolean leavesChoice(LogicalPlan node) {
    boolean merges =
        node instanceof Distinct || node instanceof SetOperation || node instanceof RecursiveUnion;
    return dependsOnOrder(node)
        || (merges && node.output().exists(column -> !column.type().equalMeansIdentical()));
  }

  /** Values such that the order of two rows that differ in one cannot matter. */
  static Array<Expression> keysOf(LogicalPlan node) {
    Array<Expression> keys = Array.empty();
    if (node instanceof Window window) {
      keys = window.partitionBy().appendAll(window.orderBy().map(SortOrder::key));
    } else if (node instanceof Aggregate aggregate) {
      keys = aggregate.keys().map(NamedExpression::expression);
    }
    return keys.filter(key -> key.isDeterministic() && !key.contains(Trait.SUBQUERY));
  }

  /** The values of which the node keeps one for all that are equal. */
  static Array<Expression> mergedValuesOf(LogicalPlan node) {
    if (node instanceof Distinct) {
      return Array.narrow(node.output());
    }
    return functionsOf(node)
        .flatMap(
            value ->
                value instanceof AggregateCall call
                    ? call.arguments().filter(argument -> call.isDistinct() && !argument.canFail())
                    : Array.of(value));
  }

  private static Array<Expression> functionsOf(LogicalPlan node) {
    return node.expressions()
        .map(entry -> entry instanceof Alias alias ? alias.expression() : entry);
  }

  private static boolean dependsOnOrder(Expression function) {
    if (function instanceof WindowCall call) {
      return (call.frame().unit() == WindowFrame.Unit.ROWS
              && !call.frame().equals(WindowFrame.WHOLE_PARTITION))
          || dependsOnOrder(call.function());
    }
    if (function instanceof WindowOnlyCall call) {
      return !call.routine().treatsTiesAlike();
    }
    return function instanceof AggregateCall call
        && (!call.routine().has(AggregateRoutine.Property.IGNORES_ORDER)
            || !call.type().equalMeansIdentical()
            || mayOverflowOnTheWay(call));
  }

  private static boolean mayOverflowOnTheWay(AggregateCall call) {
    return !call.routine().has(AggregateRoutine.Property.NEVER_FAILS)
        && call.arguments().exists(argument -> argument.type().equals(call.type()));
  }
}
