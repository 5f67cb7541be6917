package dev.fixpoint.executor;

import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.rule.Batch;
import dev.fixpoint.rule.ExpressionRule;
import dev.fixpoint.rule.NodeRule;
import dev.fixpoint.rule.PlanPass;
import dev.fixpoint.rule.Rule;
import dev.fixpoint.rule.RuleContext;
import dev.fixpoint.tree.TreeNode;
import dev.fixpoint.tree.support.DeepStack;
import dev.fixpoint.tree.support.EngineCode;
import io.vavr.collection.Array;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** One run of one batch: it applies rules, reports their changes, and notices if they never end. */
final class BatchRun {
  private static final long CHANGES_PER_NODE = 50;
  private static final long CHANGES_IN_ANY_PLAN = 500;
  private static final long CHANGES_TO_NAME = 100;
  private static final int PASS_CHANGES = 100;
  private static final int USUAL_NODES = 80;
  private static final int ATTEMPTS_BETWEEN_DEADLINE_CHECKS = 1024;

  private final Batch batch;
  private final RuleContext context;
  private final ChangeTracker tracker;
  private final Set<String> rulesAtTheEnd = new LinkedHashSet<>();
  private final List<Rule> fired = new ArrayList<>();
  private final BatchProgram program;
  private @Nullable List<UnaryOperator<LogicalPlan>> round;
  private long changesLeft;
  private int passChangesLeft;
  private int attempts;

  BatchRun(BatchProgram program, RuleContext context, ChangeTracker tracker) {
    this.program = program;
    this.batch = program.batch();
    this.context = context;
    this.tracker = tracker;
  }

  /** Runs the batch. Run again, it does not revisit the subtrees that came to rest before. */
  LogicalPlan run(LogicalPlan plan) {
    fired.clear();
    if (!program.concerns(plan)
        || (batch.needsStatistics() && !context.estimates().hasStatistics())) {
      return plan;
    }
    if (round == null) {
      round = program.stepsFor(this);
    }
    changesLeft = CHANGES_IN_ANY_PLAN + CHANGES_PER_NODE * plan.size();
    passChangesLeft = PASS_CHANGES;
    // The batch is done when every step has seen the current plan and left it alone.
    LogicalPlan current = plan;
    int settledSteps = 0;
    for (int i = 0; (batch.runsToFixpoint() ? settledSteps : i) < round.size(); i++) {
      LogicalPlan rewritten = round.get(i % round.size()).apply(current);
      settledSteps = rewritten == current ? settledSteps + 1 : 0;
      current = rewritten;
    }
    return current;
  }

  /** The rules that changed the plan in the latest run. */
  Array<Rule> fired() {
    return Array.ofAll(fired);
  }

  SqlException doesNotConverge(Iterable<String> ruleNames) {
    return SqlException.internal(
        "batch "
            + batch.name()
            + " does not converge; these rules keep firing: "
            + Array.ofAll(ruleNames).distinct().sorted().mkString(", "));
  }

  boolean runsToFixpoint() {
    return batch.runsToFixpoint();
  }

  /** A walk remembers the nodes that no rule changes only if it runs to a fixpoint. */
  <T> Set<T> newSetOfNodesAtRest() {
    return batch.runsToFixpoint()
        ? Collections.newSetFromMap(new IdentityHashMap<>(USUAL_NODES))
        : Collections.emptySet();
  }

  ChangeTracker tracker() {
    return tracker;
  }

  LogicalPlan applyPass(PlanPass pass, LogicalPlan plan) {
    if (!RuleIndex.concerns(pass.relevantTraits(), plan)) {
      return plan;
    }
    context.deadline().check();
    tracker.enter(plan);
    long start = tracker.startAttempt();
    LogicalPlan result;
    try {
      result = DeepStack.callFor(plan.height(), () -> pass.apply(plan, context));
    } catch (RuntimeException e) {
      throw failure(pass, e);
    }
    finish(pass, start, plan, result);
    tracker.exit();
    // A pass costs a whole walk, so endless rounds of them are cut short sooner.
    if (result != plan && --passChangesLeft == 0) {
      changesLeft = Math.min(changesLeft, CHANGES_TO_NAME);
    }
    return result;
  }

  LogicalPlan apply(NodeRule<LogicalPlan> rule, LogicalPlan node) {
    long start = tracker.startAttempt();
    LogicalPlan result;
    try {
      result = rule.apply(node, context);
    } catch (RuntimeException e) {
      throw failure(rule, e);
    }
    return finish(rule, start, node, result);
  }

  Expression apply(ExpressionRule<Expression> rule, Expression expression) {
    long start = tracker.startAttempt();
    Expression result;
    try {
      result = rule.apply(expression, context);
    } catch (RuntimeException e) {
      throw failure(rule, e);
    }
    return finish(rule, start, expression, result);
  }

  private static SqlException failure(Rule rule, RuntimeException cause) {
    return EngineCode.failure("INTERNAL_ERROR", "rule " + rule, cause);
  }

  private <T extends TreeNode<T>> T finish(Rule rule, long start, T before, T after) {
    if (tracker.isActive()) {
      tracker.endAttempt(rule.name(), start);
    }
    if (++attempts % ATTEMPTS_BETWEEN_DEADLINE_CHECKS == 0) {
      context.deadline().check();
    }
    if (after != before) {
      if (after == null) {
        throw SqlException.internal(
            "rule "
                + rule
                + " gave null; where it does not apply, it must return what it was given");
      }
      count(rule);
      if (tracker.isActive()) {
        tracker.changed(batch.name(), rule.name(), after);
      }
    }
    return after;
  }

  private void count(Rule rule) {
    if (!fired.contains(rule)) {
      fired.add(rule);
    }
    if (--changesLeft % 16 == 0) {
      context.deadline().check();
    }
    if (changesLeft < CHANGES_TO_NAME) {
      rulesAtTheEnd.add(rule.name());
    }
    if (changesLeft <= 0) {
      throw doesNotConverge(rulesAtTheEnd);
    }
  }
}
