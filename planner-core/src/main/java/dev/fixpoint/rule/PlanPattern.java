package dev.fixpoint.rule;

import dev.fixpoint.plan.LogicalPlan;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Predicate;

/**
 * Says which nodes a rule takes: their class, a test, and the same of their children. It is
 * immutable.
 *
 * <pre>
 * PlanPattern&lt;Sort&gt; sort = PlanPattern.of(Sort.class);
 * PlanPattern&lt;Limit&gt; topN = PlanPattern.of(Limit.class).where(limit -&gt; limit.offset() == 0).over(sort);
 * </pre>
 *
 * @param <N> the class of the nodes that it matches
 */
public final class PlanPattern<N extends LogicalPlan> {
  /** The nodes that a pattern and the patterns within it have matched. */
  public static final class Match<N extends LogicalPlan> {
    private final PlanPattern<N> root;
    private final IdentityHashMap<PlanPattern<?>, List<LogicalPlan>> nodes =
        new IdentityHashMap<>();

    private Match(PlanPattern<N> root) {
      this.root = root;
    }

    public N node() {
      return get(root);
    }

    /** The node of a pattern that stands exactly once within the whole one. */
    public <M extends LogicalPlan> M get(PlanPattern<M> part) {
      List<LogicalPlan> found = nodes.getOrDefault(part, List.of());
      if (found.size() != 1) {
        throw new IllegalArgumentException(
            "the pattern stands " + found.size() + " times in the whole one");
      }
      return part.nodeClass.cast(found.get(0));
    }
  }

  private final Class<N> nodeClass;
  private final Predicate<N> test;
  private final Array<PlanPattern<?>> children;

  private PlanPattern(Class<N> nodeClass, Predicate<N> test, Array<PlanPattern<?>> children) {
    this.nodeClass = nodeClass;
    this.test = test;
    this.children = children;
  }

  /** Any node of a class, over any children. */
  public static <N extends LogicalPlan> PlanPattern<N> of(Class<N> nodeClass) {
    return new PlanPattern<>(nodeClass, node -> true, Array.empty());
  }

  /** Any node of a class whose only child is of another. */
  public static <N extends LogicalPlan> PlanPattern<N> of(
      Class<N> nodeClass, Class<? extends LogicalPlan> childClass) {
    return of(nodeClass).over(of(childClass));
  }

  /** Those that also pass a test. */
  public PlanPattern<N> where(Predicate<? super N> another) {
    return new PlanPattern<>(nodeClass, test.and(another), children);
  }

  /** Those with just so many children, each of which matches its pattern. */
  public PlanPattern<N> over(PlanPattern<?> first, PlanPattern<?>... others) {
    return new PlanPattern<>(nodeClass, test, Array.<PlanPattern<?>>of(others).prepend(first));
  }

  public Option<Match<N>> match(LogicalPlan node) {
    Match<N> match = new Match<>(this);
    return Option.when(matches(node, match), match);
  }

  Class<N> nodeClass() {
    return nodeClass;
  }

  /** Whether a node can match, given only its class and its first child's. */
  boolean admits(Class<?> candidate, Class<?> firstChild) {
    return nodeClass.isAssignableFrom(candidate)
        && (children.isEmpty()
            || firstChild == LogicalPlan.class
            || children.head().nodeClass.isAssignableFrom(firstChild));
  }

  private boolean matches(LogicalPlan node, Match<?> match) {
    if (!nodeClass.isInstance(node) || !test.test(nodeClass.cast(node))) {
      return false;
    }
    match.nodes.computeIfAbsent(this, pattern -> new ArrayList<>()).add(node);
    return children.isEmpty()
        || children.corresponds(node.children(), (pattern, child) -> pattern.matches(child, match));
  }
}
