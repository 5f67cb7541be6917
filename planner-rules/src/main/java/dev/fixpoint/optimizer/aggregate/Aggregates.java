package dev.fixpoint.optimizer.aggregate;

import dev.fixpoint.expr.AggregateCall;
import dev.fixpoint.expr.AggregateRoutine.Property;
import dev.fixpoint.expr.Alias;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.ColumnSet;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.NamedExpression;
import dev.fixpoint.plan.Aggregate;
import dev.fixpoint.plan.Distinct;
import dev.fixpoint.plan.GroupingSets;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Project;
import dev.fixpoint.plan.UnaryPlan;
import dev.fixpoint.tree.Trait;
import io.vavr.collection.Array;

/** What rules of several packages need to know about the nodes that aggregate. */
public final class Aggregates {
  private Aggregates() {}

  /** The rows of a node whose input is empty: those of a global aggregate or of empty sets. */
  public static Array<Array<Expression>> rowsOnNoInput(UnaryPlan node) {
    if (node instanceof Aggregate aggregate && aggregate.isGlobal()) {
      return Array.<Array<Expression>>of(valuesOnNoRows(aggregate.aggregates()));
    }
    if (node instanceof GroupingSets grouping && grouping.hasEmptySet()) {
      Array<Expression> total =
          grouping
              .keys()
              .<Expression>map(key -> Literal.nullOf(key.type()))
              .append(Literal.of(grouping.groupingIdOf(Array.empty())))
              .appendAll(valuesOnNoRows(grouping.aggregates()));
      return Array.fill(grouping.sets().count(Array::isEmpty), total);
    }
    return Array.empty();
  }

  /** Whether a node gives the same rows however often each row of its input occurs. */
  public static boolean ignoresDuplicates(UnaryPlan node) {
    if (!(node instanceof Aggregate aggregate)) {
      return node instanceof Distinct;
    }
    return !aggregate.expressionsContain(Trait.NONDETERMINISTIC)
        && aggregate
            .aggregates()
            .map(Aggregates::callOf)
            .forAll(call -> call.isDistinct() || call.routine().has(Property.IGNORES_DUPLICATES));
  }

  static AggregateCall callOf(Alias entry) {
    return (AggregateCall) entry.expression();
  }

  /** Whether grouping by these values hands them on unchanged. It turns -0.0 into 0.0. */
  static boolean areExact(Array<? extends Expression> values) {
    return values.forAll(value -> value.type().equalMeansIdentical());
  }

  /**
   * An aggregate without the aliased keys whose value is not their own column, under a projection
   * that computes those.
   */
  static LogicalPlan withKeysAs(Aggregate aggregate, Array<Expression> values) {
    Array<NamedExpression> keys =
        aggregate.keys().zipWith(values, (key, value) -> NamedExpression.of(value, key.column()));
    ColumnSet kept = ColumnSet.of(keys.filter(Column.class::isInstance));
    if (kept.size() == keys.size()) {
      return aggregate;
    }
    return new Project(
        keys.appendAll(aggregate.aggregates().map(Alias::column)),
        Aggregate.grouped(
            aggregate.keys().filter(key -> kept.contains(key.column())),
            aggregate.aggregates(),
            aggregate.child()));
  }

  private static Array<Expression> valuesOnNoRows(Array<Alias> aggregates) {
    return aggregates.map(entry -> callOf(entry).valueOnNoRows());
  }
}
