package dev.fixpoint.optimizer.cte;

import static java.util.Objects.requireNonNull;

import dev.fixpoint.facts.PlanFacts;
import dev.fixpoint.plan.CteRef;
import dev.fixpoint.plan.LateralJoin;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.RecursiveUnion;
import dev.fixpoint.plan.With;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.tree.TraitSet;
import java.util.HashMap;
import java.util.Map;

/** How the CTEs of a plan are used. A use inside a CTE that is itself unused does not count. */
final class CteUses {
  private static final TraitSet CTE_TRAITS = TraitSet.of(Trait.WITH, Trait.CTE_REF);

  private static final class Tally {
    /** How many subqueries, lateral joins and recursions enclose the definition. */
    final int loops;

    int count;
    boolean inInnerLoop;

    /** The uses that there would be with all CTEs inlined, which can be beyond any integer. */
    double expandedCount;

    Tally(int loops) {
      this.loops = loops;
    }
  }

  private final PlanFacts facts;
  private final Map<Integer, Tally> tallies = new HashMap<>();
  private double copiedNodes;

  CteUses(LogicalPlan plan, PlanFacts facts) {
    this.facts = facts;
    visit(plan, 0, 1);
  }

  /** Whether a plan defines or uses a CTE. */
  static boolean concern(LogicalPlan plan) {
    return plan.containsAny(CTE_TRAITS);
  }

  int count(With with) {
    return tallyOf(with).count;
  }

  /** Whether a use may be computed several times for each time that the definition is. */
  boolean mayRunRepeatedly(With with) {
    return tallyOf(with).inInnerLoop;
  }

  /** About how many nodes the plan would gain if each CTE that may be copied were inlined. */
  double copiedNodes() {
    return copiedNodes;
  }

  private Tally tallyOf(With with) {
    return requireNonNull(tallies.get(with.id()));
  }

  private void visit(LogicalPlan plan, int loops, double copies) {
    if (!concern(plan)) {
      return;
    }
    if (plan instanceof With with) {
      visitWith(with, loops, copies);
    } else if (plan instanceof CteRef use) {
      Tally tally = tallies.computeIfAbsent(use.cteId(), id -> new Tally(loops));
      tally.count++;
      tally.expandedCount += copies;
      tally.inInnerLoop |= loops > tally.loops;
    } else {
      boolean repeatsLaterChildren = plan instanceof LateralJoin || plan instanceof RecursiveUnion;
      for (int i = 0; i < plan.children().size(); i++) {
        boolean repeats = plan.contains(Trait.FOREIGN) || (i > 0 && repeatsLaterChildren);
        visit(plan.children().get(i), repeats ? loops + 1 : loops, copies);
      }
      plan.subqueries().forEach(subquery -> visit(subquery, loops + 1, copies));
    }
  }

  private void visitWith(With with, int loops, double copies) {
    Tally tally = new Tally(loops);
    tallies.put(with.id(), tally);
    visit(with.body(), loops, copies);
    if (tally.count > 0) {
      boolean isCopied = tally.expandedCount > copies && facts.isRepeatable(with.definition());
      copiedNodes += isCopied ? (tally.expandedCount - copies) * with.definition().size() : 0;
      visit(with.definition(), loops, isCopied ? tally.expandedCount : copies);
    }
  }
}
