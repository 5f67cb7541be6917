package dev.fixpoint.optimizer.predicate;

import dev.fixpoint.expr.And;
import dev.fixpoint.expr.Call;
import dev.fixpoint.expr.ColumnSet;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.facts.Constraints;
import dev.fixpoint.facts.PlanFacts;
import dev.fixpoint.optimizer.expression.DerivedConditions;
import dev.fixpoint.plan.Join;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.rule.NodeRule;
import dev.fixpoint.rule.RuleContext;
import dev.fixpoint.tree.Trait;
import java.util.HashSet;
import java.util.Set;

/**
 * Adds to a join's condition what it says of one side, given the other side's constant columns.
 *
 * <pre>Join(Filter(a = 3, x), y, a + 1 = b)  →  Join(Filter(a = 3, x), y, a + 1 = b AND b = 4)
 * </pre>
 *
 * The new conjunct is true of the same pairs as the one that it comes from. That one stays, since
 * it connects the sides. What could still fail with the constants in it is not added.
 */
public final class InferFiltersFromConstants extends NodeRule<Join> {
  public InferFiltersFromConstants() {
    super(Join.class);
  }

  @Override
  public LogicalPlan apply(Join join, RuleContext context) {
    Expression condition = join.condition();
    for (Side side : Side.BOTH) {
      if (side.takesCondition(join.type()) && condition.isDeterministic()) {
        condition = And.of(condition, impliedFor(side, join, context));
      }
    }
    return join.withCondition(condition);
  }

  private static Expression impliedFor(Side side, Join join, RuleContext context) {
    Constraints source = context.facts().constraints(side.other().of(join));
    ColumnSet constant = source.constantColumns();
    if (!constant.intersects(join.references())) {
      return Literal.TRUE;
    }
    LogicalPlan target = side.of(join);
    Set<Expression> stated = new HashSet<>(join.conjuncts().asJava());
    return And.of(
        join.conjuncts()
            .filter(
                conjunct -> conjunct instanceof Call && conjunct.references().intersects(constant))
            .map(conjunct -> DerivedConditions.withConstantsOf(source, conjunct))
            .map(restated -> DerivedConditions.simplify(restated, context))
            .filter(
                restated -> isNewFor(target, restated, context.facts()) && stated.add(restated)));
  }

  private static boolean isNewFor(LogicalPlan target, Expression predicate, PlanFacts facts) {
    return predicate.contains(Trait.COLUMN)
        && predicate.references().isSubsetOf(target.outputSet())
        && !facts.constraints(target).implies(predicate)
        && FallibleColumns.mayBeAdded(predicate, target);
  }
}
