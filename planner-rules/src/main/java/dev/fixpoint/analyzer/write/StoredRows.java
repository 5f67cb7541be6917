package dev.fixpoint.analyzer.write;

import dev.fixpoint.analyzer.context.AnalysisState;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.Alias;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.NamedExpression;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Project;
import dev.fixpoint.plan.Substitution;
import io.vavr.collection.Array;
import java.util.Map;
import java.util.TreeMap;

/**
 * The projections over an INSERT's query that give the rows as they are stored. Generated columns
 * get one of their own, so that they read the stored values and compute none a second time.
 */
final class StoredRows {
  private final Array<Integer> positions;
  private final Expression condition;
  private final LogicalPlan plan;

  /**
   * @param values by position, for all columns that the table does not compute
   * @param condition the query's columns that it reads are handed on after the stored ones
   */
  StoredRows(
      TargetTable target,
      Map<Integer, Expression> values,
      Expression condition,
      LogicalPlan query,
      AnalysisState state) {
    Map<Integer, NamedExpression> stored = new TreeMap<>();
    values.forEach(
        (position, value) -> stored.put(position, named(value, position, target, state)));
    Array<Column> compared = query.output().filter(condition.references()::contains);
    Array<Alias> copies = compared.map(column -> state.ids().alias(column, column.name()));
    LogicalPlan rows = new Project(Array.ofAll(stored.values()).appendAll(copies), query);

    Substitution newRow =
        Substitution.of(
            Array.ofAll(stored.keySet()).map(target.row()::get), rows.output().take(stored.size()));
    stored.replaceAll((position, item) -> item.column());
    for (int i = 0; i < target.columns().size(); i++) {
      if (!stored.containsKey(i) && target.columns().get(i).generation().isDefined()) {
        Expression definition = target.generated(i);
        if (!definition.references().isSubsetOf(newRow.columns())) {
          throw SqlException.unsupported("a generated column over another generated value");
        }
        stored.put(i, named(newRow.apply(definition), i, target, state));
      }
    }
    Array<Column> extra = copies.map(Alias::column);
    this.positions = Array.ofAll(stored.keySet());
    this.condition = Substitution.of(compared, extra).apply(condition);
    this.plan = Project.of(Array.ofAll(stored.values()).appendAll(extra), rows);
  }

  /** The table's position for each stored column of the plan. */
  Array<Integer> positions() {
    return positions;
  }

  /** The condition in terms of the plan's columns. */
  Expression condition() {
    return condition;
  }

  LogicalPlan plan() {
    return plan;
  }

  private static NamedExpression named(
      Expression value, int position, TargetTable target, AnalysisState state) {
    String name = target.columns().get(position).name();
    return value instanceof Column column
            && column.name().equals(name)
            && !target.computes(position)
        ? column
        : state.ids().alias(value, name);
  }
}
