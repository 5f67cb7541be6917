package dev.fixpoint.optimizer.cte;

import dev.fixpoint.expr.Alias;
import dev.fixpoint.facts.PlanFacts;
import dev.fixpoint.plan.Aggregate;
import dev.fixpoint.plan.CteRef;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Project;
import dev.fixpoint.plan.Renumbering;
import dev.fixpoint.plan.Substitution;
import dev.fixpoint.plan.With;
import dev.fixpoint.rule.PlanPass;
import dev.fixpoint.rule.RuleContext;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.tree.TraitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/**
 * Puts the definition of a CTE in the place of its uses, where each can be optimized for itself,
 * and drops a CTE that has none.
 *
 * <pre>With(c, x, Join(use of c, use of c))  →  Join(x, copy of x)</pre>
 *
 * All uses must see the same rows, so a definition that might give others the next time is computed
 * just once: it stays shared unless one use reads it once. Copies are made only if all of them
 * together fit a budget, since a chain of CTEs can double with each link.
 */
public final class InlineCTE extends PlanPass {
  /** The copies may be this many times as large as the plan, up to {@link #MAX_COPIED_NODES}. */
  private static final long MAX_GROWTH = 16;

  private static final long MAX_COPIED_NODES = 20_000;

  public InlineCTE() {}

  @Override
  public TraitSet relevantTraits() {
    return TraitSet.of(Trait.WITH);
  }

  @Override
  public LogicalPlan apply(LogicalPlan plan, RuleContext context) {
    PlanFacts facts = context.facts();
    CteUses uses = new CteUses(plan, facts);
    boolean mayCopy = uses.copiedNodes() <= Math.min(MAX_GROWTH * plan.size(), MAX_COPIED_NODES);
    return new Inlining(uses, facts, mayCopy, context).of(plan);
  }

  private static final class Inlining {
    private final CteUses uses;
    private final PlanFacts facts;
    private final boolean mayCopy;
    private final RuleContext context;
    private final Map<Integer, LogicalPlan> definitions = new HashMap<>();
    private final Set<Integer> placed = new HashSet<>();

    Inlining(CteUses uses, PlanFacts facts, boolean mayCopy, RuleContext context) {
      this.uses = uses;
      this.facts = facts;
      this.mayCopy = mayCopy;
      this.context = context;
    }

    LogicalPlan of(LogicalPlan plan) {
      if (!CteUses.concern(plan)) {
        return plan;
      }
      if (plan instanceof CteRef use) {
        LogicalPlan definition = definitions.get(use.cteId());
        return definition == null ? use : inPlaceOf(use, definition);
      }
      if (!(plan instanceof With with)) {
        return plan.mapChildren(this::of).mapSubqueries(this::of);
      }
      if (uses.count(with) == 0) {
        return of(with.body());
      }
      LogicalPlan definition = of(with.definition());
      if (staysShared(with, definition)) {
        return with.with(definition, of(with.body()));
      }
      definitions.put(with.id(), definition);
      return of(with.body());
    }

    private boolean staysShared(With with, LogicalPlan definition) {
      if (uses.count(with) == 1) {
        return uses.mayRunRepeatedly(with) && !facts.isRepeatable(definition);
      }
      // Nothing can be pushed into a global aggregate, so its copies would gain nothing.
      boolean isOneRow = definition instanceof Aggregate aggregate && aggregate.isGlobal();
      return isOneRow || !((mayCopy || isTrivial(definition)) && facts.isRepeatable(definition));
    }

    /** Whether a definition is hardly larger than a use of it. */
    private static boolean isTrivial(LogicalPlan definition) {
      LogicalPlan source =
          definition instanceof Project project && project.onlySelectsColumns()
              ? project.child()
              : definition;
      return source.size() == 1;
    }

    private LogicalPlan inPlaceOf(CteRef use, LogicalPlan definition) {
      LogicalPlan rows =
          placed.add(use.cteId()) ? definition : Renumbering.copy(definition, context.ids());
      Substitution renaming = Substitution.of(definition.output(), rows.output());
      return new Project(
          use.sources().map(renaming::valueOf).zipWith(use.output(), Alias::new), rows);
    }
  }
}
