package dev.fixpoint.optimizer.expression;

import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.Call;
import dev.fixpoint.expr.Environment;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Lambda;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.support.WorkBudget;
import dev.fixpoint.rule.ExpressionRule;
import dev.fixpoint.rule.RuleContext;
import dev.fixpoint.tree.Trait;

/**
 * Computes an expression whose operands are all constants.
 *
 * <pre>1 + 2  →  3</pre>
 *
 * One that fails stays, since no row may ever reach it. So does one that takes long, or whose value
 * is much larger than its operands.
 */
public final class ConstantFolding extends ExpressionRule<Expression> {
  private static final long MAX_GROWTH = 1_000;
  private static final long MAX_WORK = 100_000;
  private static final long WORK_PER_OPERAND = 10;

  /**
   * A heavier constant is not added to, or a long chain of {@code ||} would copy it at each step.
   */
  private static final long HEAVY_OPERAND = 10_000;

  public ConstantFolding() {
    super(Expression.class);
  }

  @Override
  public Expression apply(Expression expression, RuleContext context) {
    if (expression.contains(Trait.COLUMN)
        || expression.contains(Trait.FOREIGN)
        || (expression.children().isEmpty() && !(expression instanceof Call))
        || !expression
            .children()
            .forAll(operand -> operand instanceof Literal || operand instanceof Lambda)
        || !expression.isFoldable()) {
      return expression;
    }
    long operands = 0;
    long heaviest = 0;
    for (Expression operand : expression.children()) {
      long weight = operand instanceof Literal literal ? literal.weight() : 0;
      operands += weight;
      heaviest = Math.max(heaviest, weight);
    }
    Literal folded;
    try {
      Environment bounded =
          new Environment(
              WorkBudget.forConstant(MAX_WORK + WORK_PER_OPERAND * operands, context.deadline()));
      folded = new Literal(expression.evaluate(bounded), expression.type());
    } catch (SqlException failure) {
      if (!failure.isRecoverable()) {
        throw failure;
      }
      context.deadline().check();
      return expression;
    }
    context.deadline().check();
    long most = heaviest > HEAVY_OPERAND ? heaviest : operands + MAX_GROWTH;
    return folded.weight() > most ? expression : folded;
  }
}
