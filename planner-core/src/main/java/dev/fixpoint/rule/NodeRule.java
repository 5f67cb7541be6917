package dev.fixpoint.rule;

import dev.fixpoint.plan.LogicalPlan;

/**
 * Rewrites one plan node. The executor offers it each node of its class, in subqueries too, before
 * the node's children and again after they have changed.
 *
 * @param <N> the class of the nodes that it is offered
 */
public abstract non-sealed class NodeRule<N extends LogicalPlan> extends Rule {
  private final Class<N> nodeClass;

  protected NodeRule(Class<N> nodeClass) {
    this.nodeClass = nodeClass;
  }

  /** A plan with the same output and rows, or the node itself. */
  public abstract LogicalPlan apply(N node, RuleContext context);

  public final Class<N> nodeClass() {
    return nodeClass;
  }

  @Override
  public long relevantTraits() {
    return NodeTraits.maskOf(nodeClass);
  }
}
