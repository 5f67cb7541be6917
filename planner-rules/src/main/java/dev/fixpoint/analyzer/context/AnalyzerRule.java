package dev.fixpoint.analyzer.context;

import dev.fixpoint.analyzer.scope.QueryScope;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.plan.LogicalPlan;

/**
 * Resolves one node, whose children are resolved, in the scope that was handed down to it. It may
 * throw a {@link SqlException}: that is reported, and a stand-in takes the node's place.
 *
 * @param <N> the class of the nodes that it is offered
 */
public abstract class AnalyzerRule<N extends LogicalPlan> {
  private final Class<N> nodeClass;

  protected AnalyzerRule(Class<N> nodeClass) {
    this.nodeClass = nodeClass;
  }

  /** What the node becomes; the node itself if the rule has nothing to do. */
  protected abstract LogicalPlan apply(N node, QueryScope scope, AnalysisState state);

  public final boolean takes(LogicalPlan node) {
    return nodeClass.isInstance(node);
  }

  public final LogicalPlan offer(LogicalPlan node, QueryScope scope, AnalysisState state) {
    return apply(nodeClass.cast(node), scope, state);
  }

  public final String name() {
    return getClass().getSimpleName();
  }
}
