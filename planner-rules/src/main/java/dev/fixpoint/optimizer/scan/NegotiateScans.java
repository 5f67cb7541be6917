package dev.fixpoint.optimizer.scan;

import dev.fixpoint.plan.Aggregate;
import dev.fixpoint.plan.Limit;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Project;
import dev.fixpoint.plan.Sort;
import dev.fixpoint.rule.PlanPass;
import dev.fixpoint.rule.RuleContext;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.tree.TraitSet;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.function.UnaryOperator;

/**
 * Offers each table that has a {@code ScanSource} the nodes right above it.
 *
 * <pre>
 * Project(s.a, Filter(day = 1 AND f(b), Relation))  →  Project(a, Filter(f(b), Scan [s.a AS a, b] WHERE day = 1))
 * </pre>
 *
 * A scan means the nodes that its source has accepted, and the rest stay above it. An aggregate or
 * a limit is offered only if no filter remains between it and the scan.
 */
public final class NegotiateScans extends PlanPass {
  public NegotiateScans() {}

  @Override
  public TraitSet relevantTraits() {
    return TraitSet.of(Trait.SCAN);
  }

  @Override
  public LogicalPlan apply(LogicalPlan plan, RuleContext context) {
    if (!plan.contains(Trait.SCAN)) {
      return plan;
    }

    if (!plan.contains(Trait.SCAN)) {
      return plan;
    }
    Option<LogicalPlan> negotiated = atTopOf(plan, context);
    UnaryOperator<LogicalPlan> inSubqueries =
        node -> node.mapSubqueries(each -> apply(each, context));
    return negotiated.isDefined()
        ? negotiated.get().transformUp(Trait.SUBQUERY, inSubqueries)
        : inSubqueries.apply(plan.mapChildren(child -> apply(child, context)));
  }

  private static Option<LogicalPlan> atTopOf(LogicalPlan plan, RuleContext context) {
    if (plan instanceof Aggregate aggregate) {
      return Negotiation.of(aggregate.child(), context).map(input -> input.under(aggregate));
    }
    if (plan instanceof Limit limit && limit.end() != Limit.ALL) {
      return limited(limit, limit.child(), context).map(limit::withChild);
    }
    return Negotiation.of(plan, context).map(Negotiation::finish);
  }

  /** The input of a limit, if only projections and a sort lie between it and a table. */
  private static Option<LogicalPlan> limited(Limit limit, LogicalPlan input, RuleContext context) {
    if (input instanceof Project project
        && project.isDeterministic()
        && project.child() instanceof Sort) {
      return limited(limit, project.child(), context).map(project::withChild);
    }
    if (input instanceof Sort sort) {
      return (sort.isGlobal() ? Negotiation.of(sort.child(), context) : Option.<Negotiation>none())
          .map(scan -> sort.withChild(scan.limitedTo(limit.end(), sort.keys()).finish()));
    }
    return Negotiation.of(input, context)
        .map(scan -> scan.limitedTo(limit.end(), Array.empty()).finish());
  }
}
