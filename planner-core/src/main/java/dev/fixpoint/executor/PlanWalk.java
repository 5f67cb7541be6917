package dev.fixpoint.executor;

import dev.fixpoint.executor.RuleIndex.Candidate;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.rule.NodeRule;
import dev.fixpoint.tree.support.DeepStack;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * Offers each node of a plan the rules of its class. To a fixpoint, a node is rewritten until it
 * rests, then its children are, then it is again if they changed: a filter sinks all the way in one
 * walk. Subtrees that have come to rest are not visited again.
 */
final class PlanWalk {
  private final RuleIndex index;
  private final BatchRun run;
  private final ChangeTracker tracker;
  private final ExpressionWalk expressions;
  private final Set<LogicalPlan> atRest;
  private final UnaryOperator<LogicalPlan> rewrite = this::rewrite;
  private int depth;

  PlanWalk(RuleIndex index, BatchRun run) {
    this.index = index;
    this.run = run;
    this.tracker = run.tracker();
    this.atRest = run.newSetOfNodesAtRest();
    this.expressions = new ExpressionWalk(index, run);
  }

  LogicalPlan rewrite(LogicalPlan plan) {
    if (!index.concerns(plan) || atRest.contains(plan)) {
      return plan;
    }
    if (DeepStack.isNeededFor(depth + plan.height())) {
      return DeepStack.call(() -> rewrite(plan));
    }
    depth++;
    tracker.enter(plan);
    LogicalPlan result = run.runsToFixpoint() ? untilAtRest(plan) : once(plan);
    tracker.exit();
    depth--;
    return result;
  }

  private LogicalPlan untilAtRest(LogicalPlan plan) {
    LogicalPlan node = plan;
    while (true) {
      LogicalPlan simplified = rewriteExpressions(node);
      node = firstChange(simplified);
      if (node == simplified) {
        node = rewriteBelow(simplified);
      }
      if (node == simplified) {
        atRest.add(node);
        return node;
      }
    }
  }

  private LogicalPlan firstChange(LogicalPlan node) {
    for (Candidate<NodeRule<LogicalPlan>> candidate : index.rulesFor(node)) {
      LogicalPlan result = candidate.concerns(node) ? run.apply(candidate.rule(), node) : node;
      if (result != node) {
        return result;
      }
    }
    return node;
  }

  private LogicalPlan once(LogicalPlan plan) {
    LogicalPlan node = rewriteExpressions(rewriteBelow(plan));
    for (Candidate<NodeRule<LogicalPlan>> candidate : index.rulesOverAnyChild(node)) {
      NodeRule<LogicalPlan> rule = candidate.rule();
      node =
          candidate.concerns(node) && rule.nodeClass().isInstance(node)
              ? run.apply(rule, node)
              : node;
    }

    return node;
  }

  private LogicalPlan rewriteBelow(LogicalPlan node) {
    LogicalPlan rebuilt = node.mapChildren(rewrite).mapSubqueries(rewrite);
    tracker.rebuilt(rebuilt);
    return rebuilt;
  }

  private LogicalPlan rewriteExpressions(LogicalPlan node) {
    if (!index.hasExpressionRules()) {
      return node;
    }
    LogicalPlan rebuilt = node.mapExpressions(expressions);
    tracker.rebuilt(rebuilt);
    return rebuilt;
  }
}
