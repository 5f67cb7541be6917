package dev.fixpoint.executor;

import dev.fixpoint.expr.Alias;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.WindowCall;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Window;
import dev.fixpoint.rule.RuleChange;
import dev.fixpoint.rule.RuleListener;
import dev.fixpoint.tree.TreeNode;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * Reports each rule's change to a listener, as the whole plan before and after.
 *
 * <p>A rule returns only a new subtree, and the walk rebuilds the ancestors later, on its way up.
 * So the tracker keeps its own path from the root, and rebuilds that at each change. While a rule
 * folds {@code 1 + 1} in {@code Limit(Filter(a > 1 + 1, t))}, the path is
 *
 * <pre>
 * before:  Limit(Filter(a &gt; 1 + 1, t)),  Filter(a &gt; 1 + 1, t),  a &gt; 1 + 1,  1 + 1
 * after:   Limit(Filter(a &gt; 2, t)),      Filter(a &gt; 2, t),      a &gt; 2,      2
 * </pre>
 *
 * and the listener gets the first entry of each. Without a listener, the tracker does nothing.
 */
public final class ChangeTracker {
  private final RuleListener listener;
  private final boolean active;
  private final List<TreeNode<?>> path = new ArrayList<>();

  /**
   * Time that must not count towards an enclosing attempt: that of nested attempts, and of the
   * listener.
   */
  private long accountedNanos;

  public ChangeTracker(RuleListener listener) {
    this.listener = listener;
    this.active = listener != RuleListener.NONE;
  }

  /** Called as the walk enters the root, or a child, subquery or expression of its current node. */
  public void enter(TreeNode<?> node) {
    if (active) {
      path.add(node);
    }
  }

  public void exit() {
    if (active) {
      path.remove(path.size() - 1);
    }
  }

  /** The walk has rebuilt its node over the changes below, which were reported already. */
  public void rebuilt(TreeNode<?> node) {
    if (active) {
      replaceCurrent(node);
    }
  }

  /** The time at which an attempt starts, if anyone wants to know. */
  public long startAttempt() {
    return active ? unaccountedTime() : 0;
  }

  /** Reports the attempt's own time, without that of the attempts and the listening within it. */
  public void endAttempt(String rule, long start) {
    if (active) {
      listener.onAttempt(rule, unaccountedTime() - start);
      accountSince(start);
    }
  }

  private long unaccountedTime() {
    return System.nanoTime() - accountedNanos;
  }

  private void accountSince(long start) {
    accountedNanos = System.nanoTime() - start;
  }

  public boolean isActive() {
    return active;
  }

  /** A rule has replaced the node where the walk is. */
  public void changed(String batch, String rule, TreeNode<?> replacement) {
    if (active) {
      long start = unaccountedTime();
      LogicalPlan before = wholePlan();
      replaceCurrent(replacement);
      listener.onChange(new RuleChange(batch, rule, before, wholePlan()));
      accountSince(start);
    }
  }

  /**
   * Each function of a Window holds the window's keys, and the walk rewrites them one after
   * another. Meanwhile a listener sees all with the keys of the first, so that the plan is always
   * valid.
   */
  private LogicalPlan wholePlan() {
    TreeNode<?> shown = path.get(path.size() - 1);
    for (int i = path.size() - 2; i >= 0; i--) {
      TreeNode<?> below = path.get(i + 1);
      shown = shown == below ? path.get(i) : replace(path.get(i), below, shown);
      if (shown instanceof Window window && below instanceof Expression) {
        shown = window.mapExpressions(entry -> over(window.call(0), (Alias) entry));
      }
    }
    return (LogicalPlan) shown;
  }

  private static Expression over(WindowCall first, Alias entry) {
    WindowCall call = (WindowCall) entry.expression();
    return call.sharesWindowWith(first)
        ? entry
        : entry.withExpression(
            new WindowCall(call.function(), first.partitionBy(), first.orderBy(), call.frame()));
  }

  private void replaceCurrent(TreeNode<?> replacement) {
    TreeNode<?> current = replacement;
    for (int i = path.size() - 1; i >= 0 && path.get(i) != current; i--) {
      TreeNode<?> old = path.set(i, current);
      current = i == 0 ? current : replace(path.get(i - 1), old, current);
    }
  }

  private static TreeNode<?> replace(TreeNode<?> parent, TreeNode<?> old, TreeNode<?> replacement) {
    if (replacement instanceof Expression expression) {
      UnaryOperator<Expression> swap = node -> node == old ? expression : node;
      return parent instanceof LogicalPlan plan
          ? plan.mapExpressions(swap)
          : ((Expression) parent).mapChildren(swap);
    }
    UnaryOperator<LogicalPlan> swap = node -> node == old ? (LogicalPlan) replacement : node;
    return ((LogicalPlan) parent).mapChildren(swap).mapSubqueries(swap);
  }
}
