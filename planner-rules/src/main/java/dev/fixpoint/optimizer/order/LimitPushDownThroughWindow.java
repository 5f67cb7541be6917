package dev.fixpoint.optimizer.order;

import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.SortOrder;
import dev.fixpoint.facts.PlanFacts;
import dev.fixpoint.plan.Limit;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Project;
import dev.fixpoint.plan.Sort;
import dev.fixpoint.plan.Substitution;
import dev.fixpoint.plan.Window;
import dev.fixpoint.rule.NodeRule;
import dev.fixpoint.rule.RuleContext;
import dev.fixpoint.tree.Trait;
import io.vavr.collection.Array;

/**
 * Ranks only the rows that a limit will take.
 *
 * <pre>Limit(5, Window(rank() OVER (ORDER BY a), x))  →  Limit(5, Window(…, Limit(5, Sort(a, x))))
 * </pre>
 *
 * A row's rank depends only on the rows before it, so the first five keep theirs. The window must
 * have one partition. A limit without a sort may take any rows; a sort must agree with the window.
 */
public final class LimitPushDownThroughWindow extends NodeRule<Limit> {
  public LimitPushDownThroughWindow() {
    super(Limit.class);
  }

  @Override
  public LogicalPlan apply(Limit limit, RuleContext context) {
    if (limit.end() == Limit.ALL || !limit.contains(Trait.WINDOW)) {
      return limit;
    }
    return limit.withChild(
        TopN.belowProjections(
            limit.child(),
            node ->
                node instanceof Sort sort
                    ? sort.withChild(
                        bounded(sort.child(), sort.keys(), limit.end(), context.facts()))
                    : bounded(node, Array.empty(), limit.end(), context.facts())));
  }

  private static LogicalPlan bounded(
      LogicalPlan plan, Array<SortOrder> keys, long rows, PlanFacts facts) {
    if (plan instanceof Project project && !project.expressionsContain(Trait.NONDETERMINISTIC)) {
      return project.withChild(
          bounded(
              project.child(),
              TopN.restated(
                  keys,
                  Substitution.inlining(
                      project.items().filter(item -> item.expression() instanceof Column))),
              rows,
              facts));
    }
    return plan instanceof Window window
            && window.partitionBy().isEmpty()
            && Windows.onlyRanks(window)
            && agree(keys, window)
        ? window.withChild(TopN.of(rows, window.orderBy(), window.child(), facts))
        : plan;
  }

  private static boolean agree(Array<SortOrder> keys, Window window) {
    return window.orderBy().startsWith(keys)
        || (keys.size() == 1
            && keys.head().isAscending()
            && window.functions().exists(rank -> rank.column().equals(keys.head().key())));
  }
}
