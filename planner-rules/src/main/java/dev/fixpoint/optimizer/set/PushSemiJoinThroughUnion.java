package dev.fixpoint.optimizer.set;

import dev.fixpoint.plan.Filter;
import dev.fixpoint.plan.Join;
import dev.fixpoint.plan.JoinType;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Project;
import dev.fixpoint.plan.Relation;
import dev.fixpoint.plan.Renumbering;
import dev.fixpoint.plan.Substitution;
import dev.fixpoint.plan.Union;
import dev.fixpoint.plan.Values;
import dev.fixpoint.rule.NodeRule;
import dev.fixpoint.rule.RuleContext;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.tree.TraitSet;

/**
 * Copies a semi or anti join into each input of a union, where it can go below their joins.
 *
 * <pre>Join(SEMI, Union(x, y), r)  →  Union(Join(SEMI, x, r), Join(SEMI, y, copy of r))</pre>
 *
 * Such a join decides on each row by itself. The right side must give the same rows each time, and
 * is copied only if it is a plain scan, which costs little to read again.
 */
public final class PushSemiJoinThroughUnion extends NodeRule<Join> {
  private static final int MAX_INPUTS = 16;
  private static final int MAX_COPIED_NODES = 64;

  public PushSemiJoinThroughUnion() {
    super(Join.class);
  }

  @Override
  public TraitSet relevantTraits() {
    return TraitSet.of(Trait.UNION);
  }

  @Override
  public LogicalPlan apply(Join join, RuleContext context) {
    if ((join.type() != JoinType.SEMI && join.type() != JoinType.ANTI)
        || !(join.left() instanceof Union union)
        || union.children().size() > MAX_INPUTS
        || join.expressionsContain(Trait.NONDETERMINISTIC)
        || join.expressionsContain(Trait.SUBQUERY)
        || join.right().size() + join.condition().size() > MAX_COPIED_NODES
        || !isPlainScan(join.right())) {
      return join;
    }
    return union.mapChildren(
        input -> {
          LogicalPlan right = Renumbering.copy(join.right(), context.ids());
          Substitution renaming =
              Substitution.of(
                  union.output().appendAll(join.right().output()),
                  input.output().appendAll(right.output()));
          return join.with(input, right, renaming.apply(join.condition()));
        });
  }

  private static boolean isPlainScan(LogicalPlan plan) {
    return plan.isDeterministic()
        && !plan.contains(Trait.SUBQUERY)
        && !plan.exists(
            node ->
                !(node instanceof Project
                    || node instanceof Filter
                    || node instanceof Relation
                    || node instanceof Values));
  }
}
