package dev.fixpoint.interop.substrait.lowering;

import dev.fixpoint.expr.Alias;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.ColumnIds;
import dev.fixpoint.expr.ColumnSet;
import dev.fixpoint.expr.NamedExpression;
import dev.fixpoint.facts.PlanFacts;
import dev.fixpoint.plan.Filter;
import dev.fixpoint.plan.Join;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Project;
import dev.fixpoint.plan.Renumbering;
import dev.fixpoint.plan.Subquery;
import io.vavr.collection.Array;

/**
 * Turns a single join back into scalar subqueries, which more consumers have.
 *
 * <pre>SingleJoin(c, l, r)  →  Project(l.*, Scalar(Project(r.a, Filter(c, r))), l)</pre>
 *
 * Each column that is read needs a copy of the right side. If copies could differ, the join stays.
 */
final class SingleJoins {
  private static final int MAX_NODES_IN_COPIES = 4_000;

  private SingleJoins() {}

  static LogicalPlan lower(Join join, ColumnSet read, PlanFacts facts, ColumnIds ids) {
    Array<Column> wanted = join.right().output().filter(read::contains);
    LogicalPlan matches = Filter.of(join.conjuncts(), join.right());
    if (wanted.size() > 1
        && ((long) wanted.size() * matches.size() > MAX_NODES_IN_COPIES
            || !facts.isRepeatable(matches))) {
      return join;
    }
    Array<Alias> values =
        wanted.map(
            column ->
                new Alias(
                    Renumbering.copy(Subquery.scalar(Project.of(Array.of(column), matches)), ids),
                    column));
    return Project.of(
        Array.<NamedExpression>narrow(join.left().output()).appendAll(values), join.left());
  }
}
