package dev.fixpoint.optimizer.sharing;

import dev.fixpoint.expr.Alias;
import dev.fixpoint.expr.And;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Expressions;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.plan.Aggregate;
import dev.fixpoint.plan.Filter;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Project;
import dev.fixpoint.plan.SetOperation;
import dev.fixpoint.rule.NodeRule;
import dev.fixpoint.rule.RuleContext;
import io.vavr.collection.Array;

/**
 * Computes EXCEPT by a filter, where both sides read one input.
 *
 * <pre>Except(Filter(p, x), Filter(q, x))  →  Distinct(Filter(p AND NOT coalesce(q, false), x))
 * </pre>
 *
 * The condition q may read only columns of the result. Then it is the same for all rows that look
 * alike, and a left row is on the right exactly if it passes q.
 */
public final class ReplaceExceptWithFilter extends NodeRule<SetOperation> {
  /** Fusing walks both sides, which would be quadratic in a long chain of set operations. */
  private static final int MAX_HEIGHT = 30;

  public ReplaceExceptWithFilter() {
    super(SetOperation.class);
  }

  @Override
  public LogicalPlan apply(SetOperation except, RuleContext context) {
    if (except.type() != SetOperation.Type.EXCEPT
        || except.isAll()
        || except.height() > MAX_HEIGHT
        || except.canFail()
        || !except.output().forAll(column -> column.type().equalMeansIdentical())
        || !context.facts().isRepeatable(except)) {
      return except;
    }
    LogicalPlan left = except.left();
    Fusion fusion = new Fusion();
    Fusion.Fused fused = fusion.of(left, except.right());
    if (fused == null
        || !except.right().output().map(fusion::counterpartOf).equals(left.output())) {
      return except;
    }
    Expression isOnTheRight = And.of(fused.second());
    if (isOnTheRight.references().intersects(fused.plan().outputSet().minus(left.outputSet()))) {
      return except;
    }
    Filter remaining =
        new Filter(
            Expressions.not(Expressions.coalesce(Array.of(isOnTheRight, Literal.FALSE))), left);
    return new Project(
        left.output().zipWith(except.output(), Alias::new),
        Aggregate.grouped(left.output(), Array.empty(), remaining));
  }
}
