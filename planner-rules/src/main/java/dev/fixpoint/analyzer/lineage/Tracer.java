package dev.fixpoint.analyzer.lineage;

import dev.fixpoint.analysis.ColumnOrigin;
import dev.fixpoint.analysis.LineageInput;
import dev.fixpoint.analysis.LineageInput.Role;
import dev.fixpoint.analyzer.lineage.ValuePart.Kind;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.LambdaVariable;
import dev.fixpoint.limit.Deadline;
import dev.fixpoint.plan.GroupingSets;
import io.vavr.collection.Array;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/**
 * Traces values back to table columns. It works backwards, and carries along which part of a value
 * is wanted, so that it never looks at the other fields of a struct.
 *
 * <pre>
 * SELECT s.a FROM (SELECT struct(x + 1 AS a, y AS b) AS s FROM t)
 *
 * all of s.a  →  field a of s  →  field a of struct(…)  →  all of x + 1  →  all of t.x
 * </pre>
 */
final class Tracer {
  /** Branches that choose between fields can double the wanted parts at each level. */
  private static final int MOST_VISITS = 500_000;

  private final ColumnDefinitions definitions;
  private final Deadline deadline;
  private final InputSet.Budget budget = new InputSet.Budget();
  private final Deque<WantedPart> pending = new ArrayDeque<>();
  private final ExpressionFlow flow;

  /** The answers for whole columns, so that a chain of columns that each use the last is linear. */
  private final Map<Integer, Array<LineageInput>> traced = new HashMap<>();

  /** A column's id, or the scope of a lambda's parameter, and what is asked of it. */
  private record Visit(Object variable, ValuePart part, Role role) {}

  Tracer(ColumnDefinitions definitions, Deadline deadline) {
    this.definitions = definitions;
    this.deadline = deadline;
    this.flow = new ExpressionFlow(definitions, pending::push);
  }

  /** The inputs of a column that takes any of these values. */
  Array<LineageInput> inputsOfValues(Array<Expression> values) {
    Array<LineageInput> inputs =
        inputsOf(values.map(value -> WantedPart.whole(value, Role.IDENTITY)));
    if (values.size() == 1 && values.head() instanceof Column column) {
      traced.put(column.id(), inputs);
    }
    return inputs;
  }

  Array<LineageInput> inputsOf(Iterable<WantedPart> wantedParts) {
    InputSet inputs = new InputSet(budget);
    Set<Visit> visited = new HashSet<>();
    wantedParts.forEach(pending::push);
    while (!pending.isEmpty()) {
      WantedPart wanted = pending.pop();
      if (wanted.value() instanceof Column column) {
        if (isFirstVisit(column.id(), wanted, visited)) {
          followColumn(wanted, column, inputs);
        }
      } else if (wanted.value() instanceof LambdaVariable variable) {
        followParameter(wanted, variable, visited);
      } else {
        flow.follow(wanted);
      }
    }
    return inputs.sorted();
  }

  private void followColumn(WantedPart wanted, Column column, InputSet inputs) {
    ColumnOrigin origin = definitions.tableColumn(column);
    Array<LineageInput> known = wanted.part().isWhole() ? traced.get(column.id()) : null;
    GroupingSets sets = definitions.groupingSetsOf(column);
    if (origin != null) {
      inputs.add(origin, wanted.part(), wanted.role());
    } else if (known != null) {
      known.forEach(input -> inputs.add(input, wanted.role()));
    } else if (sets != null) {
      sets.keys().forEach(key -> pending.push(wanted.on(key, Role.TRANSFORMATION)));
    } else {
      for (ColumnDefinitions.Definition definition : definitions.of(column)) {
        ValuePart part = wanted.part().inside(definition.part());
        pending.push(wanted.from(definition.value(), part).within(null));
      }
    }
  }

  /** A function whose lambda is not followed depends on all of its other arguments anyway. */
  private void followParameter(WantedPart wanted, LambdaVariable variable, Set<Visit> visited) {
    for (WantedPart.LambdaScope scope = wanted.scope(); scope != null; scope = scope.outer()) {
      int position = scope.lambda().parameters().indexOf(variable);
      if (position >= 0) {
        ValuePart part = position == 0 ? wanted.part().inside(Kind.ELEMENT) : ValuePart.SIZE;
        WantedPart onArray = wanted.from(scope.array(), part).within(scope.outer());
        if (isFirstVisit(scope, onArray, visited)) {
          pending.push(onArray);
        }
        return;
      }
    }
  }

  private boolean isFirstVisit(Object variable, WantedPart wanted, Set<Visit> visited) {
    deadline.check();
    if (visited.size() == MOST_VISITS) {
      throw SqlException.limitExceeded(
          "the lineage of one column passes through over " + MOST_VISITS + " columns and fields");
    }
    return visited.add(new Visit(variable, wanted.part(), wanted.role()));
  }
}
