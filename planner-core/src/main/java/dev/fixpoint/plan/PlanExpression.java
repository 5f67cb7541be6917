package dev.fixpoint.plan;

import dev.fixpoint.expr.Expression;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.tree.TraitSet;
import io.vavr.collection.Array;
import java.util.function.UnaryOperator;

/**
 * An expression that holds a plan. Its children are the values that it compares with that plan's
 * rows. Fixpoint alone extends it; in a resolved plan it is a {@link Subquery}.
 */
public abstract class PlanExpression extends Expression {
  private final LogicalPlan plan;

  protected PlanExpression(TraitSet ownTraits, Array<Expression> operands, LogicalPlan plan) {
    super(ownTraits.with(Trait.SUBQUERY), operands, plan);
    this.plan = plan;
  }

  public final LogicalPlan plan() {
    return plan;
  }

  public final Expression mapPlan(UnaryOperator<LogicalPlan> rewrite) {
    LogicalPlan rewritten = rewrite.apply(plan);
    return rewritten == plan ? this : copy(children(), rewritten);
  }

  protected abstract Expression copy(Array<Expression> operands, LogicalPlan newPlan);

  @Override
  protected final Expression copy(Array<Expression> operands) {
    return copy(operands, plan);
  }

  @Override
  protected final Array<LogicalPlan> parts() {
    return Array.of(plan);
  }
}
