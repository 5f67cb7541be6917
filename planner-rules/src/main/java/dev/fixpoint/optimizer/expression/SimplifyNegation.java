package dev.fixpoint.optimizer.expression;

import dev.fixpoint.expr.And;
import dev.fixpoint.expr.Call;
import dev.fixpoint.expr.Connective;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Expressions;
import dev.fixpoint.expr.Operator;
import dev.fixpoint.expr.Or;
import dev.fixpoint.rule.ExpressionRule;
import dev.fixpoint.rule.RuleContext;
import io.vavr.collection.Array;
import org.jspecify.annotations.Nullable;

/**
 * Moves NOT inwards, until it vanishes or meets what has no opposite.
 *
 * <pre>
 * NOT (a AND b)  →  NOT a OR NOT b
 * NOT (a &lt; b)    →  a &gt;= b
 * </pre>
 *
 * Every type is totally ordered, with NaN as the greatest number, so each inequality has an
 * opposite; and both are NULL for the same operands.
 */
public final class SimplifyNegation extends ExpressionRule<Call> {
  /** Each of many nested NOTs would otherwise go through all that lies below it. */
  private static final int MAX_HEIGHT = 16;

  public SimplifyNegation() {
    super(Call.class);
  }

  @Override
  public boolean takes(Operator operator) {
    return operator == Operator.NOT;
  }

  @Override
  public Expression apply(Call not, RuleContext context) {
    Expression opposite = not.is(Operator.NOT) ? oppositeOf(not.argument(0)) : null;
    return opposite == null ? not : opposite;
  }

  private static @Nullable Expression oppositeOf(Expression condition) {
    if (condition instanceof Connective connective && condition.height() <= MAX_HEIGHT) {
      Array<Expression> negated = connective.operands().map(Expressions::not);
      return connective.decidingValue() ? And.of(negated) : Or.of(negated);
    }
    if (!(condition instanceof Call call)) {
      return null;
    }
    return switch (call.operator()) {
      case NOT -> call.argument(0);
      case IS_NULL -> Expressions.isNotNull(call.argument(0));
      case IS_NOT_NULL -> Expressions.isNull(call.argument(0));
      case LESS -> comparedBy(Operator.GREATER_OR_EQUAL, call);
      case LESS_OR_EQUAL -> comparedBy(Operator.GREATER, call);
      case GREATER -> comparedBy(Operator.LESS_OR_EQUAL, call);
      case GREATER_OR_EQUAL -> comparedBy(Operator.LESS, call);
      default -> null;
    };
  }

  private static Expression comparedBy(Operator operator, Call comparison) {
    return Expressions.compare(operator, comparison.argument(0), comparison.argument(1));
  }
}
