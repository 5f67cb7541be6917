package dev.fixpoint.optimizer.aggregate;

import dev.fixpoint.expr.Alias;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.plan.Aggregate;
import dev.fixpoint.plan.GroupingSets;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Project;
import dev.fixpoint.rule.NodeRule;
import dev.fixpoint.rule.RuleContext;
import io.vavr.collection.Array;

/**
 * Replaces grouping sets that are just one by a plain aggregate.
 *
 * <pre>GroupingSets([a, b], sets [(a)], f, x)  →  Project(a, NULL, 1, f, Aggregate([a], f, x))
 * </pre>
 *
 * The empty set becomes a global aggregate, which has its row on empty input too.
 */
public final class SimplifyGroupingSets extends NodeRule<GroupingSets> {
  public SimplifyGroupingSets() {
    super(GroupingSets.class);
  }

  @Override
  public LogicalPlan apply(GroupingSets grouping, RuleContext context) {
    if (grouping.sets().size() != 1) {
      return grouping;
    }
    Array<Integer> set = grouping.sets().head();
    Aggregate aggregate =
        set.isEmpty()
            ? Aggregate.global(grouping.aggregates(), grouping.child())
            : Aggregate.grouped(
                set.map(grouping.keys()::get), grouping.aggregates(), grouping.child());
    Literal id = Literal.of(grouping.groupingIdOf(set));
    return new Project(
        grouping
            .output()
            .map(
                column ->
                    aggregate.outputSet().contains(column)
                        ? column
                        : new Alias(
                            column.equals(grouping.groupingId())
                                ? id
                                : Literal.nullOf(column.type()),
                            column)),
        aggregate);
  }
}
