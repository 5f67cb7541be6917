package dev.fixpoint.facts;

import static dev.fixpoint.facts.Cardinality.product;
import static dev.fixpoint.facts.Cardinality.sum;

import dev.fixpoint.catalog.Table;
import dev.fixpoint.catalog.TableColumn;
import dev.fixpoint.expr.And;
import dev.fixpoint.expr.Cast;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.ColumnSet;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.NamedExpression;
import dev.fixpoint.expr.Operator;
import dev.fixpoint.plan.Aggregate;
import dev.fixpoint.plan.Distinct;
import dev.fixpoint.plan.Filter;
import dev.fixpoint.plan.Generate;
import dev.fixpoint.plan.GroupingSets;
import dev.fixpoint.plan.Join;
import dev.fixpoint.plan.JoinPlan;
import dev.fixpoint.plan.JoinType;
import dev.fixpoint.plan.Limit;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Project;
import dev.fixpoint.plan.Relation;
import dev.fixpoint.plan.SetOperation;
import dev.fixpoint.plan.UnaryPlan;
import dev.fixpoint.plan.Union;
import dev.fixpoint.plan.Values;
import dev.fixpoint.plan.With;
import io.vavr.collection.Array;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Finds a node's row bounds and unique keys from those of its children. */
final class CardinalityDerivation implements Function<LogicalPlan, Cardinality> {
  private final PlanFacts facts;

  CardinalityDerivation(PlanFacts facts) {
    this.facts = facts;
  }

  /** The columns of a side that a condition equates with something that does not read that side. */
  static ColumnSet pinnedBy(Expression condition, ColumnSet side) {
    ColumnSet.Builder pinned = ColumnSet.builder();
    for (Expression conjunct : And.conjuncts(condition)) {
      if ((conjunct.is(Operator.EQUAL) || conjunct.is(Operator.NULL_SAFE_EQUAL))
          && conjunct.isDeterministic()) {
        for (int i = 0; i < 2; i++) {
          if (withoutLosslessCast(conjunct.children().get(i)) instanceof Column column
              && side.contains(column)
              && !conjunct.children().get(1 - i).references().intersects(side)) {
            pinned.add(column);
          }
        }
      }
    }
    return pinned.build();
  }

  @Override
  public Cardinality apply(LogicalPlan plan) {
    if (plan instanceof UnaryPlan unary) {
      return ofUnary(unary, facts.cardinality(unary.child()));
    }
    if (plan instanceof JoinPlan join) {
      return ofJoin(join, facts.cardinality(join.left()), facts.cardinality(join.right()));
    }
    if (plan instanceof Relation relation) {
      return ofRelation(relation);
    }
    if (plan instanceof Values values) {
      return Cardinality.of(values.rowCount(), values.rowCount(), Array.empty());
    }
    if (plan instanceof Union) {
      return ofUnion(plan.children());
    }
    if (plan instanceof SetOperation operation) {
      return ofSetOperation(operation);
    }
    if (plan instanceof NodeFacts own) {
      return Cardinality.of(
          0,
          own.maxRows(facts),
          own.uniqueKeys(facts).filter(key -> key.isSubsetOf(plan.outputSet())));
    }
    return plan instanceof With with ? facts.cardinality(with.body()) : Cardinality.UNKNOWN;
  }

  private Cardinality ofUnary(UnaryPlan plan, Cardinality input) {
    if (plan instanceof Project project) {
      return input.keys().isEmpty()
          ? input
          : Cardinality.of(input.min(), input.max(), keysAmong(project.items(), input.keys()));
    }
    if (plan instanceof Filter filter) {
      return Cardinality.of(
          0, input.max(), input.keys().isEmpty() ? input.keys() : keysWhere(filter, input.keys()));
    }
    if (plan instanceof Aggregate aggregate) {
      return aggregate.isGlobal()
          ? Cardinality.of(1, 1, Array.empty())
          : Cardinality.of(
              Math.min(input.min(), 1),
              input.max(),
              keysAmong(aggregate.keys(), input.keys()).prepend(ColumnSet.of(aggregate.keys())));
    }
    if (plan instanceof Distinct) {
      return Cardinality.of(
          Math.min(input.min(), 1), input.max(), input.keys().append(plan.outputSet()));
    }
    if (plan instanceof Limit limit) {
      return Cardinality.of(
          rowsWithin(limit, input.min()),
          input.max() == PlanFacts.UNBOUNDED ? limit.count() : rowsWithin(limit, input.max()),
          input.keys());
    }
    if (plan instanceof GroupingSets grouping) {
      return ofGroupingSets(grouping, input);
    }
    if (plan instanceof Generate generate) {
      return Cardinality.of(
          generate.generator().isOuter() ? input.min() : 0,
          input.max() == 0 ? 0 : PlanFacts.UNBOUNDED,
          Array.empty());
    }
    return input;
  }

  private static long rowsWithin(Limit limit, long rows) {
    return Math.min(limit.count(), Math.max(0, rows - limit.offset()));
  }

  private static Cardinality ofGroupingSets(GroupingSets grouping, Cardinality input) {
    int emptySets = grouping.sets().count(Array::isEmpty);
    boolean repeatsSet = grouping.sets().distinct().size() < grouping.sets().size();
    return Cardinality.of(
        emptySets,
        sum(emptySets, product(input.max(), grouping.sets().size() - emptySets)),
        repeatsSet
            ? Array.empty()
            : Array.of(ColumnSet.of(grouping.keys()).with(grouping.groupingId())));
  }

  private Cardinality ofJoin(JoinPlan join, Cardinality left, Cardinality right) {
    return switch (join.type()) {
      case SEMI, ANTI -> Cardinality.of(0, left.max(), left.keys());
      case MARK, SINGLE -> left;
      case FULL ->
          Cardinality.of(
              Math.max(left.min(), right.min()),
              Math.max(product(left.max(), right.max()), sum(left.max(), right.max())),
              Array.empty());
      case INNER, LEFT, RIGHT -> ofPairs(join, left, right);
    };
  }

  private Cardinality ofPairs(JoinPlan join, Cardinality left, Cardinality right) {
    JoinType type = join.type();
    long min =
        type == JoinType.LEFT
            ? left.min()
            : type == JoinType.RIGHT
                ? right.min()
                : join.hasCondition() ? 0 : product(left.min(), right.min());
    long max =
        product(
            type.padsLeft() ? Math.max(left.max(), 1) : left.max(),
            type.padsRight() ? Math.max(right.max(), 1) : right.max());
    Array<ColumnSet> keys = Array.empty();
    // The keys of a padded side are lost: all its padding agrees.
    if (!type.padsLeft() && facts.matchesAtMostOnce(join.right(), join.condition())) {
      keys = left.keys();
      max = Math.min(max, left.max());
    }
    if (!type.padsRight()
        && join instanceof Join
        && facts.matchesAtMostOnce(join.left(), join.condition())) {
      keys = keys.appendAll(right.keys());
      max = Math.min(max, right.max());
    }
    if (keys.isEmpty() && !left.keys().isEmpty() && !right.keys().isEmpty()) {
      keys = Array.of(left.keys().head().union(right.keys().head()));
    }
    return Cardinality.of(min, max, keys);
  }

  private static Cardinality ofRelation(Relation relation) {
    Table table = relation.table();
    if (table.uniqueKeys().isEmpty()) {
      return Cardinality.UNKNOWN;
    }
    Array<String> names = table.columns().map(TableColumn::name);
    return Cardinality.of(
        0,
        PlanFacts.UNBOUNDED,
        table
            .uniqueKeys()
            .map(key -> ColumnSet.of(key.map(name -> relation.output().get(names.indexOf(name))))));
  }

  private Cardinality ofUnion(Array<LogicalPlan> branches) {
    long min = 0;
    long max = 0;
    for (LogicalPlan branch : branches) {
      min = sum(min, facts.minRows(branch));
      max = sum(max, facts.maxRows(branch));
    }
    return Cardinality.of(min, max, Array.empty());
  }

  private Cardinality ofSetOperation(SetOperation operation) {
    long max = facts.maxRows(operation.left());
    if (operation.type() == SetOperation.Type.INTERSECT) {
      max = Math.min(max, facts.maxRows(operation.right()));
    }
    return Cardinality.of(
        0, max, operation.isAll() ? Array.empty() : Array.of(operation.outputSet()));
  }

  /** A column that the filter fixes no longer tells rows apart. */
  private static Array<ColumnSet> keysWhere(Filter filter, Array<ColumnSet> keys) {
    ColumnSet pinned = pinnedBy(filter.condition(), filter.outputSet());
    return pinned.isEmpty() ? keys : keys.map(key -> key.minus(pinned));
  }

  /** The keys of which every column is handed on, as it is or without loss. */
  private static Array<ColumnSet> keysAmong(Array<NamedExpression> entries, Array<ColumnSet> keys) {
    List<ColumnSet> kept = new ArrayList<>(keys.size());
    for (ColumnSet key : keys) {
      ColumnSet.Builder found = ColumnSet.builder();
      ColumnSet.Builder renamed = ColumnSet.builder();
      for (int i = 0; i < entries.size(); i++) {
        if (withoutLosslessCast(entries.get(i).expression()) instanceof Column source
            && key.contains(source)
            && !found.contains(source)) {
          found.add(source);
          renamed.add(entries.get(i).column());
        }
      }
      if (key.isSubsetOf(found.build())) {
        kept.add(renamed.build());
      }
    }
    return Array.ofAll(kept);
  }

  private static Expression withoutLosslessCast(Expression value) {
    return value instanceof Cast cast && cast.isLossless() ? cast.child() : value;
  }
}
