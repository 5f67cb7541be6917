package dev.fixpoint.analyzer.write;

import dev.fixpoint.analyzer.context.AnalysisState;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.plan.CteRef;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Renumbering;
import dev.fixpoint.plan.With;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.write.MultiInsert;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Moves the CTEs above a write into the queries that use them, so that the write is the root.
 *
 * <pre>With(c, x, Delete(t, a IN (use of c)))  →  Delete(t, a IN (With(c, x, use of c)))</pre>
 *
 * A CTE that several of them use is copied, which only a deterministic one can be.
 */
public final class CteSinking {
  private final List<With> ctes = new ArrayList<>();
  private final Set<Integer> placed = new HashSet<>();
  private final AnalysisState state;
  private long copiedNodes;

  private CteSinking(AnalysisState state) {
    this.state = state;
  }

  /** A query stays as it is. */
  public static LogicalPlan apply(LogicalPlan statement, AnalysisState state) {
    if (!(statement instanceof With && statement.contains(Trait.WRITE))) {
      return statement;
    }
    CteSinking sinking = new CteSinking(state);
    LogicalPlan body = statement;
    for (; body instanceof With with; body = with.body()) {
      sinking.ctes.add(with);
    }
    return body instanceof MultiInsert ? body.mapChildren(sinking::intoBranch) : sinking.into(body);
  }

  /** The source comes first, so it keeps the ids by which the write's expressions read it. */
  private LogicalPlan into(LogicalPlan write) {
    return write.mapChildren(this::define).mapSubqueries(this::copyIfPlaced);
  }

  private LogicalPlan intoBranch(LogicalPlan write) {
    boolean isFirst = placed.isEmpty();
    LogicalPlan whole = into(write);
    return isFirst ? whole : Renumbering.copy(whole, state.ids());
  }

  private LogicalPlan copyIfPlaced(LogicalPlan subquery) {
    boolean isFirst = placed.isEmpty();
    LogicalPlan whole = define(subquery);
    return isFirst || whole == subquery ? whole : Renumbering.copy(whole, state.ids());
  }

  /** The query under the definitions of the CTEs that it uses, directly or through others. */
  private LogicalPlan define(LogicalPlan query) {
    Set<Integer> used = new HashSet<>();
    addUses(query, used);
    LogicalPlan plan = query;
    for (int i = ctes.size() - 1; i >= 0; i--) {
      With cte = ctes.get(i);
      if (used.contains(cte.id())) {
        if (!placed.add(cte.id()) && !cte.definition().isDeterministic()) {
          throw SqlException.unsupported(
              "using the nondeterministic CTE `" + cte.name() + "` in several parts of a write");
        }
        copiedNodes += cte.definition().size();
        AnalysisState.requireModestSize(copiedNodes);
        addUses(cte.definition(), used);
        plan = cte.with(cte.definition(), plan);
      }
    }
    return plan;
  }

  private static void addUses(LogicalPlan plan, Set<Integer> used) {
    plan.forEachWithSubqueries(
        node -> {
          if (node instanceof CteRef use) {
            used.add(use.cteId());
          }
        });
  }
}
