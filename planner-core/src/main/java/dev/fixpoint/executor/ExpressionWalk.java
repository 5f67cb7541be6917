package dev.fixpoint.executor;

import dev.fixpoint.executor.RuleIndex.Candidate;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.rule.ExpressionRule;
import dev.fixpoint.tree.support.DeepStack;
import java.util.Set;
import java.util.function.UnaryOperator;

/** Offers each node of an expression the rules of its class, bottom-up. */
final class ExpressionWalk implements UnaryOperator<Expression> {
  private final RuleIndex index;
  private final BatchRun run;
  private final ChangeTracker tracker;
  private final Set<Expression> atRest;
  private int depth;

  ExpressionWalk(RuleIndex index, BatchRun run) {
    this.index = index;
    this.run = run;
    this.tracker = run.tracker();
    this.atRest = run.newSetOfNodesAtRest();
  }

  @Override
  public Expression apply(Expression expression) {
    if (!index.concerns(expression) || atRest.contains(expression)) {
      return expression;
    }
    if (DeepStack.isNeededFor(depth + expression.height())) {
      return DeepStack.call(() -> apply(expression));
    }
    depth++;
    tracker.enter(expression);
    Expression result = run.runsToFixpoint() ? untilAtRest(expression) : once(expression);
    tracker.exit();
    depth--;
    return result;
  }

  private Expression untilAtRest(Expression expression) {
    Expression node = expression;
    while (index.concerns(node) && (node == expression || !atRest.contains(node))) {
      Expression rebuilt = rewriteChildren(node);
      node = firstChange(rebuilt);
      if (node == rebuilt) {
        atRest.add(node);
        break;
      }
    }
    return node;
  }

  private Expression firstChange(Expression node) {
    for (Candidate<ExpressionRule<Expression>> candidate : index.rulesFor(node)) {
      Expression result = candidate.concerns(node) ? run.apply(candidate.rule(), node) : node;
      if (result != node) {
        return result;
      }
    }
    return node;
  }

  private Expression once(Expression expression) {
    Expression node = rewriteChildren(expression);
    for (Candidate<ExpressionRule<Expression>> candidate : index.rulesFor(node)) {
      ExpressionRule<Expression> rule = candidate.rule();
      node = rule.expressionClass().isInstance(node) ? run.apply(rule, node) : node;
    }
    return node;
  }

  private Expression rewriteChildren(Expression node) {
    Expression rebuilt = node.mapChildren(this);
    tracker.rebuilt(rebuilt);
    return rebuilt;
  }
}
