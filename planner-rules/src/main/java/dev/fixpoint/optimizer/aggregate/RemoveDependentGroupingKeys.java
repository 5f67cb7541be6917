package dev.fixpoint.optimizer.aggregate;

import dev.fixpoint.builtin.Builtins;
import dev.fixpoint.expr.Alias;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.ColumnIds;
import dev.fixpoint.expr.ColumnSet;
import dev.fixpoint.expr.NamedExpression;
import dev.fixpoint.facts.PlanFacts;
import dev.fixpoint.plan.Aggregate;
import dev.fixpoint.plan.Filter;
import dev.fixpoint.plan.Join;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Project;
import dev.fixpoint.plan.Relation;
import dev.fixpoint.plan.Renumbering;
import dev.fixpoint.rule.NodeRule;
import dev.fixpoint.rule.RuleContext;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.TypeKind;
import io.vavr.collection.Array;
import java.util.ArrayList;
import java.util.List;

/**
 * Stops grouping by columns that a table's key among the other keys determines.
 *
 * <pre>Aggregate([u.id, u.name], f, Join(u, o))  →  Aggregate([u.id], [max(u.name), f], Join(u, o))
 * </pre>
 *
 * Rows that agree in the key come from one row of that table, so they agree in its other columns,
 * and any of their values is the group's. Nothing is concluded on the null-supplying side of a
 * join.
 */
public final class RemoveDependentGroupingKeys extends NodeRule<Aggregate> {
  public RemoveDependentGroupingKeys() {
    super(Aggregate.class);
  }

  @Override
  public LogicalPlan apply(Aggregate aggregate, RuleContext context) {
    if (aggregate.keys().size() < 2
        || !aggregate.contains(Trait.JOIN)
        || aggregate.contains(Trait.FOREIGN)) {
      return aggregate;
    }
    List<Relation> keyed = new ArrayList<>();
    addKeyedTables(aggregate.child(), keyed);
    Array<NamedExpression> kept = aggregate.keys();
    for (Relation table : keyed) {
      kept = withoutDependents(kept, table, context.facts());
    }
    return kept.size() == aggregate.keys().size()
        ? aggregate
        : regroup(aggregate, ColumnSet.of(kept), context.ids());
  }

  private static void addKeyedTables(LogicalPlan node, List<Relation> keyed) {
    if (node instanceof Relation table && !table.table().uniqueKeys().isEmpty()) {
      keyed.add(table);
    } else if (node instanceof Project || node instanceof Filter) {
      addKeyedTables(node.children().head(), keyed);
    } else if (node instanceof Join join) {
      if (!join.type().padsLeft()) {
        addKeyedTables(join.left(), keyed);
      }
      if (join.type().outputsRight() && !join.type().padsRight()) {
        addKeyedTables(join.right(), keyed);
      }
    }
  }

  private static Array<NamedExpression> withoutDependents(
      Array<NamedExpression> keys, Relation table, PlanFacts facts) {
    ColumnSet grouped = ColumnSet.among(keys.map(NamedExpression::expression));
    for (ColumnSet key : facts.uniqueKeys(table)) {
      if (!key.isEmpty() && key.isSubsetOf(grouped)) {
        return keys.reject(
            entry ->
                entry.expression() instanceof Column column
                    && table.outputSet().contains(column)
                    && !key.contains(column)
                    && hasPortableMax(column.type()));
      }
    }
    return keys;
  }

  private static boolean hasPortableMax(DataType type) {
    return type.isIntegral()
        || type.is(TypeKind.DECIMAL)
        || type.is(TypeKind.STRING)
        || type.is(TypeKind.DATE)
        || type.is(TypeKind.TIMESTAMP)
        || type.is(TypeKind.TIMESTAMP_NTZ);
  }

  /**
   * A bare key has the id of its input column, so the input is renumbered before a call takes that
   * id.
   */
  private static LogicalPlan regroup(Aggregate aggregate, ColumnSet kept, ColumnIds ids) {
    Aggregate copy = (Aggregate) Renumbering.copy(aggregate, ids);
    List<NamedExpression> keys = new ArrayList<>();
    List<Alias> calls = new ArrayList<>();
    List<Column> results = new ArrayList<>();
    for (int i = 0; i < copy.keys().size(); i++) {
      NamedExpression key = copy.keys().get(i);
      if (kept.contains(aggregate.keys().get(i).column())) {
        keys.add(key);
        results.add(key.column());
      } else {
        Alias value = ids.alias(Builtins.call("max", key.expression()), key.column().name());
        calls.add(value);
        results.add(value.column());
      }
    }
    return new Project(
        Array.ofAll(results)
            .appendAll(copy.aggregates().map(Alias::column))
            .zipWith(aggregate.output(), Alias::new),
        Aggregate.grouped(Array.ofAll(keys), copy.aggregates().prependAll(calls), copy.child()));
  }
}
