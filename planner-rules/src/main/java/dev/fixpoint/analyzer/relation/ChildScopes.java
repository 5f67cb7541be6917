package dev.fixpoint.analyzer.relation;

import dev.fixpoint.analyzer.context.AnalysisState;
import dev.fixpoint.analyzer.scope.QueryScope;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.unresolved.UnresolvedJoin;
import dev.fixpoint.unresolved.UnresolvedSetOperation;
import dev.fixpoint.unresolved.UnresolvedWith;
import java.util.List;

/**
 * What a node adds to the scope that it hands to each of its children: the left side of a lateral
 * join, the CTEs defined so far, or the previous round of a recursive CTE.
 */
public final class ChildScopes {
  private ChildScopes() {}

  /**
   * The scope of a node's next child.
   *
   * @param resolved the children before it, resolved
   * @param previous the scope that the child before it had; for the first, the node's own
   */
  public static QueryScope forNextChild(
      LogicalPlan node, List<LogicalPlan> resolved, QueryScope previous, AnalysisState state) {
    boolean isLeftOfUsing =
        resolved.isEmpty()
            && node instanceof UnresolvedJoin join
            && (join.isNatural() || !join.using().isEmpty());
    return withNames(node, resolved, previous, state).withLeftOfUsing(isLeftOfUsing);
  }

  private static QueryScope withNames(
      LogicalPlan node, List<LogicalPlan> resolved, QueryScope previous, AnalysisState state) {
    if (node instanceof UnresolvedJoin join && join.isLateral() && resolved.size() == 1) {
      return previous.withRow(state.namespaceOf(resolved.get(0))).forSubquery();
    }
    if (node instanceof UnresolvedWith with) {
      return ResolveWithCte.scopeOfNextChild(with, resolved, previous, state);
    }
    if (node instanceof UnresolvedSetOperation union
        && resolved.size() == union.children().size() - 1) {
      return ResolveRecursiveCte.scopeOfLastInput(union, resolved, previous, state);
    }
    return previous;
  }

  /** Whether the rules for a node need the scope of its last child, rather than its own. */
  public static boolean isResolvedInScopeOfLastChild(LogicalPlan node) {
    return node instanceof UnresolvedWith || node instanceof UnresolvedSetOperation;
  }
}
