package dev.fixpoint.tree;

import dev.fixpoint.tree.support.DeepStack;
import dev.fixpoint.tree.support.Trees;
import io.vavr.collection.Array;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A node of an immutable tree. Every rewrite keeps unchanged subtrees, so {@code ==} tells whether
 * anything changed. Equality is structural. Any depth is safe on any thread.
 *
 * @param <T> the base class of the tree's nodes
 */
public abstract class TreeNode<T extends TreeNode<T>> {
  private final Array<T> children;
  private final long traits;
  private final int height;
  private final int size;
  private int hash;

  /**
   * @param ownTraits the traits of this node itself
   * @param parts the roots of other trees that this node holds, such as a plan's expressions
   * @param hiddenInParts those of their traits that do not count as this node's
   */
  protected TreeNode(
      TraitSet ownTraits,
      Array<T> children,
      Array<? extends TreeNode<?>> parts,
      TraitSet hiddenInParts) {
    long mask = ownTraits.bits;
    int below = 0;
    long nodes = 1;
    for (int i = 0, count = children.length(); i < count; i++) {
      TreeNode<?> child = children.get(i);
      mask |= child.traits;
      below = Math.max(below, child.height);
      nodes += child.size;
    }
    for (int i = 0, count = parts.length(); i < count; i++) {
      TreeNode<?> part = parts.get(i);
      mask |= part.traits & ~hiddenInParts.bits;
      below = Math.max(below, part.height);
      nodes += part.size;
    }
    if (below >= DeepStack.MOST_LEVELS) {
      throw DeepStack.tooDeep();
    }
    this.children = children;
    this.traits = mask;
    this.height = below + 1;
    this.size = (int) Math.min(nodes, Integer.MAX_VALUE);
  }

  /** For a leaf whose value nests so many levels deep, which count towards its height. */
  protected TreeNode(TraitSet ownTraits, int levelsInside) {
    this.children = Array.empty();
    this.traits = ownTraits.bits;
    this.height = levelsInside + 1;
    this.size = 1;
  }

  public final Array<T> children() {
    return children;
  }

  /** The longest path from here to a leaf, in nodes, through expressions and subqueries too. */
  public final int height() {
    return height;
  }

  /** The number of nodes here and below, expressions and subqueries included. */
  public final int size() {
    return size;
  }

  /** The traits of this node and all below it. */
  public final TraitSet traits() {
    return new TraitSet(traits);
  }

  /** Whether this node or any below it has one of the traits. It takes constant time. */
  public final boolean containsAny(TraitSet wanted) {
    return (traits & wanted.bits) != 0;
  }

  /** Whether this node or any below it has the trait. It takes constant time. */
  public final boolean contains(Trait trait) {
    return (traits & trait.bit) != 0;
  }

  public final boolean isResolved() {
    return !contains(Trait.UNRESOLVED);
  }

  /** Whether nothing here or below may give another value when it is evaluated again. */
  public final boolean isDeterministic() {
    return !contains(Trait.NONDETERMINISTIC);
  }

  /** Whether anything here or below may raise a run-time error. */
  public final boolean canFail() {
    return contains(Trait.CAN_FAIL);
  }

  /** This node over as many other children; the node itself if they are the same objects. */
  public final T withChildren(Array<T> newChildren) {
    return Trees.same(children, newChildren) ? self() : copy(newChildren);
  }

  /** Rewrites each child; the node itself if none changes. */
  public final T mapChildren(UnaryOperator<T> rewrite) {
    Array<T> rewritten = Trees.map(children, rewrite);
    return rewritten == children ? self() : copy(rewritten);
  }

  /** Rewrites each node after its children. */
  public final T transformUp(UnaryOperator<T> rewrite) {
    return children.isEmpty()
        ? rewrite.apply(self())
        : new Transform<>(-1L, true, rewrite).apply(self());
  }

  /** Rewrites each node after its children, skipping the subtrees that lack a trait. */
  public final T transformUp(Trait within, UnaryOperator<T> rewrite) {
    return contains(within) ? new Transform<>(within.bit, true, rewrite).apply(self()) : self();
  }

  /** Rewrites each node, then the children of what it became. */
  public final T transformDown(UnaryOperator<T> rewrite) {
    return new Transform<>(-1L, false, rewrite).apply(self());
  }

  /** Rewrites each node, then the children of what it became, skipping subtrees without a trait. */
  public final T transformDown(Trait within, UnaryOperator<T> rewrite) {
    return new Transform<>(within.bit, false, rewrite).apply(self());
  }

  /** Visits each node before its children; goes into those only where the visitor says true. */
  public final void walk(Predicate<? super T> visitor) {
    if (DeepStack.isNeededFor(height)) {
      DeepStack.run(() -> walk(visitor));
    } else if (visitor.test(self())) {
      for (int i = 0; i < children.size(); i++) {
        children.get(i).walk(visitor);
      }
    }
  }

  /** Visits each node before its children. */
  public final void forEach(Consumer<? super T> visitor) {
    walk(
        node -> {
          visitor.accept(node);
          return true;
        });
  }

  /** Whether this node or any below it passes the test. Subqueries are not entered. */
  public final boolean exists(Predicate<? super T> test) {
    if (DeepStack.isNeededFor(height)) {
      return DeepStack.call(() -> exists(test));
    }
    boolean found = test.test(self());
    for (int i = 0; !found && i < children.size(); i++) {
      found = children.get(i).exists(test);
    }
    return found;
  }

  /** The nodes of a class, each before its children. */
  public final <N> Array<N> collect(Class<N> nodeClass) {
    List<N> found = new ArrayList<>();
    forEach(
        node -> {
          if (nodeClass.isInstance(node)) {
            found.add(nodeClass.cast(node));
          }
        });
    return Array.ofAll(found);
  }

  /** A node like this one over other children. */
  protected abstract T copy(Array<T> newChildren);

  /** What tells this node from another of its class over equal children; compared by equals. */
  protected abstract Object details();

  /** The roots of the other trees that this node holds. */
  protected abstract Array<? extends TreeNode<?>> parts();

  @Override
  @SuppressWarnings({
    "EqualsGetClass",
    "EqualsReference"
  }) // A deep tree calls again on a new stack.
  public final boolean equals(@Nullable Object other) {
    if (this == other) {
      return true;
    }
    if (other == null || getClass() != other.getClass()) {
      return false;
    }
    TreeNode<?> that = (TreeNode<?>) other;
    if (size != that.size || traits != that.traits) {
      return false;
    }
    if (DeepStack.isNeededFor(height)) {
      return DeepStack.call(() -> equals(other));
    }
    return details().equals(that.details())
        && allEqual(children, that.children)
        && allEqual(parts(), that.parts());
  }

  @Override
  public final int hashCode() {
    if (hash == 0) {
      if (DeepStack.isNeededFor(height)) {
        return DeepStack.call(this::hashCode);
      }
      hash =
          combineHashes(
              combineHashes(31 * Long.hashCode(traits) + details().hashCode(), children), parts());
    }
    return hash;
  }

  private static boolean allEqual(Array<?> first, Array<?> second) {
    boolean equal = first.size() == second.size();
    for (int i = 0; equal && i < first.size(); i++) {
      equal = first.get(i).equals(second.get(i));
    }
    return equal;
  }

  private static int combineHashes(int seed, Array<?> nodes) {
    int combined = seed;
    for (int i = 0; i < nodes.size(); i++) {
      combined = Integer.rotateLeft(combined * 0x9E3779B1, 13) + nodes.get(i).hashCode();
    }
    return combined;
  }

  /** One rewrite of a tree. It enters the subtrees that have one of some traits, or all for -1. */
  private static final class Transform<T extends TreeNode<T>> implements UnaryOperator<T> {
    private final long within;
    private final boolean isBottomUp;
    private final UnaryOperator<T> rewrite;

    Transform(long within, boolean isBottomUp, UnaryOperator<T> rewrite) {
      this.within = within;
      this.isBottomUp = isBottomUp;
      this.rewrite = rewrite;
    }

    @Override
    public T apply(T tree) {
      TreeNode<T> node = tree;
      if (within != -1L && (node.traits & within) == 0) {
        return tree;
      }
      if (DeepStack.isNeededFor(node.height)) {
        return DeepStack.call(() -> apply(tree));
      }
      return isBottomUp
          ? rewrite.apply(tree.mapChildren(this))
          : rewrite.apply(tree).mapChildren(this);
    }
  }

  @SuppressWarnings("unchecked")
  private T self() {
    return (T) this;
  }
}
