package dev.fixpoint.facts;

import dev.fixpoint.catalog.TableColumn;
import dev.fixpoint.expr.AggregateCall;
import dev.fixpoint.expr.AggregateRoutine;
import dev.fixpoint.expr.Alias;
import dev.fixpoint.expr.And;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.ColumnSet;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.NamedExpression;
import dev.fixpoint.expr.WindowCall;
import dev.fixpoint.expr.WindowOnlyCall;
import dev.fixpoint.plan.Aggregate;
import dev.fixpoint.plan.Filter;
import dev.fixpoint.plan.GroupingSets;
import dev.fixpoint.plan.JoinPlan;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.ParameterizedLimit;
import dev.fixpoint.plan.Project;
import dev.fixpoint.plan.Relation;
import dev.fixpoint.plan.SetOperation;
import dev.fixpoint.plan.UnaryPlan;
import dev.fixpoint.plan.Union;
import dev.fixpoint.plan.Values;
import dev.fixpoint.plan.Window;
import dev.fixpoint.plan.With;
import io.vavr.collection.Array;
import java.util.function.Function;

/** Finds the columns of a node that are never NULL, from those of its children. */
final class NotNullDerivation implements Function<LogicalPlan, ColumnSet> {
  private final PlanFacts facts;

  NotNullDerivation(PlanFacts facts) {
    this.facts = facts;
  }

  @Override
  public ColumnSet apply(LogicalPlan plan) {
    if (plan instanceof Project project) {
      return ofEntries(project.items(), facts.notNull(project.child()));
    }
    if (plan instanceof Filter filter) {
      return where(filter.condition(), facts.notNull(filter.child())).intersect(filter.outputSet());
    }
    if (plan instanceof JoinPlan join) {
      return ofJoin(join);
    }
    if (plan instanceof Relation relation) {
      return ofRelation(relation);
    }
    if (plan instanceof Aggregate aggregate) {
      ColumnSet input = facts.notNull(aggregate.child());
      return ofEntries(aggregate.keys(), input)
          .union(ofAggregates(aggregate.aggregates(), input, !aggregate.isGlobal()));
    }
    if (plan instanceof GroupingSets grouping) {
      ColumnSet input = facts.notNull(grouping.child());
      return ofEntries(grouping.keysOfEverySet(), input)
          .union(ofAggregates(grouping.aggregates(), input, !grouping.hasEmptySet()))
          .with(grouping.groupingId());
    }
    if (plan instanceof Window window) {
      return facts
          .notNull(window.child())
          .union(
              ColumnSet.of(window.functions().filter(NotNullDerivation::isNeverNullOverAnyFrame)));
    }
    if (plan instanceof Union || plan instanceof SetOperation) {
      return ofCombination(plan);
    }
    if (plan instanceof Values values) {
      return ofValues(values);
    }
    if (plan instanceof With with) {
      return facts.notNull(with.body());
    }
    if (plan instanceof ParameterizedLimit) {
      return facts.notNull(plan.children().head());
    }
    if (plan instanceof NodeFacts own) {
      return where(And.of(own.predicates(facts)), own.notNull(facts)).intersect(plan.outputSet());
    }
    return plan instanceof UnaryPlan unary ? facts.notNull(unary.child()) : ColumnSet.EMPTY;
  }

  private ColumnSet ofJoin(JoinPlan join) {
    ColumnSet left = facts.notNull(join.left());
    ColumnSet right = facts.notNull(join.right());
    return switch (join.type()) {
      case INNER, SEMI -> where(join.condition(), left.union(right)).intersect(join.outputSet());
      case LEFT, SINGLE, ANTI -> left;
      case RIGHT -> right;
      case FULL -> ColumnSet.EMPTY;
      case MARK ->
          Nulls.isNullable(join.markTest(), where(join.condition(), left.union(right)))
              ? left
              : left.with(join.markColumn());
    };
  }

  private static ColumnSet where(Expression condition, ColumnSet input) {
    return input.union(Nulls.rejectedBy(condition));
  }

  private static ColumnSet ofRelation(Relation relation) {
    ColumnSet.Builder found = ColumnSet.builder();
    Array<TableColumn> declared = relation.table().columns();
    for (int i = 0; i < declared.size(); i++) {
      if (!declared.get(i).isNullable()) {
        found.add(relation.output().get(i));
      }
    }
    return found.build();
  }

  private static ColumnSet ofEntries(Array<? extends NamedExpression> entries, ColumnSet input) {
    ColumnSet.Builder found = ColumnSet.builder();
    for (int i = 0; i < entries.size(); i++) {
      if (!Nulls.isNullable(entries.get(i).expression(), input)) {
        found.add(entries.get(i).column());
      }
    }
    return found.build();
  }

  private static ColumnSet ofAggregates(
      Array<Alias> aggregates, ColumnSet input, boolean groupsHaveRows) {
    ColumnSet.Builder found = ColumnSet.builder();
    for (Alias aggregate : aggregates) {
      if (aggregate.expression() instanceof AggregateCall call
          && (call.routine().has(AggregateRoutine.Property.NEVER_NULL)
              || (groupsHaveRows
                  && call.routine().has(AggregateRoutine.Property.NOT_NULL_ON_VALUES)
                  && call.filter().isTrue()
                  && !Nulls.anyNullable(call.arguments(), input)))) {
        found.add(aggregate.column());
      }
    }
    return found.build();
  }

  private static boolean isNeverNullOverAnyFrame(Alias windowed) {
    Expression function = ((WindowCall) windowed.expression()).function();
    return (function instanceof WindowOnlyCall ranking && ranking.routine().neverNull())
        || (function instanceof AggregateCall aggregate
            && aggregate.routine().has(AggregateRoutine.Property.NEVER_NULL));
  }

  private ColumnSet ofCombination(LogicalPlan plan) {
    ColumnSet found = byPosition(plan.children().get(0), plan.output());
    if (plan instanceof SetOperation operation) {
      return operation.type() == SetOperation.Type.INTERSECT
          ? found.union(byPosition(operation.right(), plan.output()))
          : found;
    }
    for (int i = 1; i < plan.children().size() && !found.isEmpty(); i++) {
      found = found.intersect(byPosition(plan.children().get(i), plan.output()));
    }
    return found;
  }

  private ColumnSet byPosition(LogicalPlan input, Array<Column> columns) {
    ColumnSet inInput = facts.notNull(input);
    ColumnSet.Builder found = ColumnSet.builder();
    for (int i = 0; i < columns.size(); i++) {
      if (inInput.contains(input.output().get(i))) {
        found.add(columns.get(i));
      }
    }
    return found.build();
  }

  private static ColumnSet ofValues(Values values) {
    ColumnSet.Builder found = ColumnSet.builder();
    for (int column = 0; column < values.output().size(); column++) {
      int row = 0;
      while (row < values.rowCount()
          && !Nulls.isNullable(values.cell(row, column), ColumnSet.EMPTY)) {
        row++;
      }
      if (row == values.rowCount()) {
        found.add(values.output().get(column));
      }
    }
    return found.build();
  }
}
