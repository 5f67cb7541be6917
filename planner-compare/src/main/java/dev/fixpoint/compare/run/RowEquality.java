package dev.fixpoint.compare.run;

import dev.fixpoint.compare.rows.PlanTables;
import dev.fixpoint.expr.AggregateCall;
import dev.fixpoint.expr.AggregateRoutine;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.WindowCall;
import dev.fixpoint.plan.LogicalPlan;
import io.vavr.collection.Array;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Compares the rows of one plan with those of its rewrite. */
public final class RowEquality {
  private final Array<Column> columns;
  private final boolean roundsFloats;

  /** Values must be identical, unless a plan sums floats, whose rounding SQL leaves open. */
  public RowEquality(LogicalPlan plan, LogicalPlan... others) {
    this.columns = plan.output();
    this.roundsFloats =
        Array.of(others)
            .prepend(plan)
            .flatMap(PlanTables::nodes)
            .exists(
                node -> node.expressions().exists(root -> root.exists(RowEquality::sumsFloats)));
  }

  /** Whether the rows are those of a result, in an order that it allows. */
  public boolean fit(List<Row> rows, Result result) {
    int from = 0;
    for (List<Row> tier : result.tiers()) {
      int to = from + tier.size();
      if (to > rows.size() || !surplus(rows.subList(from, to), tier).isEmpty()) {
        return false;
      }
      from = to;
    }
    return from == rows.size();
  }

  /** Whether the rows are those of a result, in any order. */
  public boolean fitAsBag(List<Row> rows, Result result) {
    return fit(rows, Result.unordered(result.rows()));
  }

  /** What is left of a bag when another is taken from it. */
  public List<Row> surplus(List<Row> bag, List<Row> taken) {
    Map<Object, Integer> counts = new HashMap<>();
    taken.forEach(row -> counts.merge(row.identity(columns, roundsFloats), 1, Integer::sum));
    List<Row> rest = new ArrayList<>();
    for (Row row : bag) {
      if (counts.merge(row.identity(columns, roundsFloats), -1, Integer::sum) < 0) {
        rest.add(row);
      }
    }
    return rest;
  }

  private static boolean sumsFloats(Expression expression) {
    Expression function = expression instanceof WindowCall call ? call.function() : expression;
    return function instanceof AggregateCall call
        && call.type().isFloatingPoint()
        && call.routine().has(AggregateRoutine.Property.IGNORES_ORDER)
        && !call.routine().has(AggregateRoutine.Property.IGNORES_DUPLICATES);
  }
}
