package dev.fixpoint.rule;

import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.tree.TraitSet;
import io.vavr.collection.Array;

/**
 * Rewrites one plan node. The executor offers it each node of its class, in subqueries too, before
 * the node's children and again after they have changed.
 *
 * @param <N> the class of the nodes that it is offered
 */
public abstract non-sealed class NodeRule<N extends LogicalPlan> extends Rule {
  private final Class<N> nodeClass;
  private final Array<PlanPattern<?>> patterns;

  protected NodeRule(Class<N> nodeClass) {
    this(PlanPattern.of(nodeClass));
  }

  /**
   * A rule that changes only nodes that match a pattern. The executor indexes it by the classes of
   * the pattern's node and first child. The rest of the pattern is for {@link #apply} to test.
   */
  protected NodeRule(PlanPattern<N> pattern) {
    this(pattern.nodeClass(), pattern);
  }

  /** A rule that changes only nodes that match one of several patterns, and is indexed by each. */
  protected NodeRule(Class<N> nodeClass, PlanPattern<?> first, PlanPattern<?>... others) {
    this.nodeClass = nodeClass;
    this.patterns = Array.<PlanPattern<?>>of(others).prepend(first);
  }

  /**
   * Whether the rule is offered a node of this class whose first child is of that one, where {@code
   * LogicalPlan.class} stands for any child.
   */
  public final boolean takes(Class<?> candidate, Class<?> firstChild) {
    return nodeClass.isAssignableFrom(candidate)
        && patterns.exists(pattern -> pattern.admits(candidate, firstChild));
  }

  /** A plan with the same output and rows, or the node itself. */
  public abstract LogicalPlan apply(N node, RuleContext context);

  public final Class<N> nodeClass() {
    return nodeClass;
  }

  @Override
  public TraitSet relevantTraits() {
    return NodeTraits.of(nodeClass);
  }
}
