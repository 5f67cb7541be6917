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
 * Tells a listener of each change with the whole plan around it. A walk rebuilds parents only on
 * its way back up, so the tracker keeps its own, current copy of the path from the root.
 */
public final class ChangeTracker {
  private final RuleListener listener;
  private final boolean active;
  private final List<TreeNode<?>> path = new ArrayList<>();

  /** The time that was reported already or went to the listener, and is no other attempt's. */
  private long accountedNanos;

  public ChangeTracker(RuleListener listener) {
    this.listener = listener;
    this.active = listener != RuleListener.NONE;
  }

  /** The walk goes down to the root, or to a child, subquery or expression of where it is. */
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
