package dev.fixpoint.sql.parser;

import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.sql.grammar.SqlGrammar;
import dev.fixpoint.sql.grammar.SqlGrammar.SetOperationContext;
import dev.fixpoint.unresolved.UnresolvedSetOperation;
import io.vavr.collection.Array;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Folds a chain of set operations from left to right, with INTERSECT binding tighter. */
final class SetOperationChain {
  private final Run outer = new Run();
  private final Run intersections = new Run();

  /** The UNION or EXCEPT whose right side is the current intersections. */
  private @Nullable SetOperationContext pending;

  SetOperationChain(LogicalPlan first) {
    intersections.add(null, first);
  }

  void add(SetOperationContext operation, LogicalPlan operand) {
    if (operation.operator.getType() == SqlGrammar.INTERSECT) {
      intersections.add(operation, operand);
    } else {
      outer.add(pending, intersections.take());
      pending = operation;
      intersections.add(null, operand);
    }
  }

  LogicalPlan finish() {
    outer.add(pending, intersections.take());
    return outer.take();
  }

  /** Inputs that one and the same operator joins. */
  private static final class Run {
    private final List<LogicalPlan> inputs = new ArrayList<>();
    private @Nullable SetOperationContext operation;

    /** The first input comes without an operation. */
    void add(@Nullable SetOperationContext next, LogicalPlan input) {
      if (operation != null && next != null && !isSameOperator(operation, next)) {
        LogicalPlan left = take();
        inputs.add(left);
      }
      if (operation == null) {
        operation = next;
      }
      inputs.add(input);
    }

    LogicalPlan take() {
      LogicalPlan plan =
          operation == null
              ? inputs.get(0)
              : new UnresolvedSetOperation(
                  typeOf(operation),
                  operation.all != null,
                  Array.ofAll(inputs),
                  Syntax.span(operation.operator));
      inputs.clear();
      operation = null;
      return plan;
    }

    private static boolean isSameOperator(SetOperationContext first, SetOperationContext second) {
      return typeOf(first) == typeOf(second) && (first.all == null) == (second.all == null);
    }

    private static UnresolvedSetOperation.Type typeOf(SetOperationContext operation) {
      return switch (operation.operator.getType()) {
        case SqlGrammar.UNION -> UnresolvedSetOperation.Type.UNION;
        case SqlGrammar.INTERSECT -> UnresolvedSetOperation.Type.INTERSECT;
        default -> UnresolvedSetOperation.Type.EXCEPT;
      };
    }
  }
}
