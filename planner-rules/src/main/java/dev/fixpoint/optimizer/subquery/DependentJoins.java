package dev.fixpoint.optimizer.subquery;

import dev.fixpoint.expr.And;
import dev.fixpoint.expr.ColumnSet;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.plan.JoinPlan;
import dev.fixpoint.plan.LateralJoin;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.rule.RowWiseNode;
import dev.fixpoint.rule.RuleContext;
import dev.fixpoint.tree.Trait;
import io.vavr.collection.Array;

/** Turns a lateral join into a plain one. */
final class DependentJoins {
  private DependentJoins() {}

  /**
   * A plan with the join's rows and columns, and perhaps more columns; the join itself if an
   * engine's own node is in the way.
   */
  static LogicalPlan unnest(LateralJoin join, RuleContext context) {
    OuterRows left = new OuterRows(OrderedRows.unordered(join.left()), context.ids());
    left.join(plain(join, left, context));
    return left.plan();
  }

  /**
   * The join with a right side that does not read the left, for {@link OuterRows#join}.
   *
   * <p>The conjuncts of the condition that need no right row are a guard: if the right side needs
   * one, it is computed only for the left rows that pass them.
   */
  static JoinPlan plain(LateralJoin join, OuterRows left, RuleContext context) {
    LogicalPlan right = join.right();
    Expression guard =
        Guards.areNeededFor(right, context.isStrict()) ? Guards.of(join) : Literal.TRUE;
    ColumnSet correlation = join.correlation();
    if (correlation.isEmpty() && guard.isTrue() && !waitsForLeftRow(right, context)) {
      return join.asJoin(right, join.condition());
    }
    boolean exact = right.canFail() && (context.isStrict() || !guard.isTrue());
    if (!exact && right.isDeterministic()) {
      PullupCorrelatedPredicates.Pulled pulled =
          new PullupCorrelatedPredicates(correlation, context.ids()).from(right);
      if (pulled != null) {
        return join.asJoin(pulled.plan(), And.of(And.of(pulled.conditions()), join.condition()));
      }
    }
    if (isBlocked(right)) {
      return join;
    }
    // The strict setting pushes down nothing that can fail.
    LogicalPlan guarded = context.isStrict() ? right : Guards.repeatedIn(right, guard);
    OuterDomain domain =
        new OuterDomain(
            (LateralJoin) join.withChildren(Array.of(join.left(), guarded)),
            left,
            guard,
            context.ids());
    return domain.joinBack(new DecorrelateInnerQuery(domain, exact, context).of(guarded));
  }

  /**
   * Whether a right side that reads only queries further out must still be computed for each left
   * row. Unnesting those would else compute it for outer rows that have no left row.
   */
  private static boolean waitsForLeftRow(LogicalPlan right, RuleContext context) {
    return context.isStrict()
        && right.canFail()
        && !right.outerReferences().isEmpty()
        && !isBlocked(right);
  }

  /** Whether an engine's own node may depend on the outer row. Nothing is pushed through those. */
  static boolean isBlocked(LogicalPlan plan) {
    if (!plan.contains(Trait.FOREIGN)) {
      return false;
    }
    boolean mayDepend =
        !plan.outerReferences().isEmpty()
            || plan.contains(Trait.CTE_REF)
            || plan.contains(Trait.RECURSIVE_REF);
    boolean isRowWise = plan instanceof RowWiseNode && !plan.expressionsContain(Trait.SUBQUERY);
    boolean isForeign =
        !isRowWise && plan.getClass().getPackage() != LogicalPlan.class.getPackage();
    return mayDepend
        && (isForeign
            || plan.children().exists(DependentJoins::isBlocked)
            || plan.subqueries().exists(DependentJoins::isBlocked));
  }
}
