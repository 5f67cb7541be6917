package dev.fixpoint.optimizer.expression;

import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.Environment;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Lambda;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.limit.Deadline;
import dev.fixpoint.rule.ExpressionRule;
import dev.fixpoint.rule.RuleContext;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.type.MapValue;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Computes an expression whose operands are all constants.
 *
 * <pre>1 + 2  →  3</pre>
 *
 * One that fails stays, since no row may ever reach it. So does one whose value is much larger than
 * its operands.
 */
public final class ConstantFolding extends ExpressionRule<Expression> {
  private static final long MAX_GROWTH = 10_000;

  public ConstantFolding() {
    super(Expression.class);
  }

  @Override
  public Expression apply(Expression expression, RuleContext context) {
    if (expression.contains(Trait.COLUMN)
        || expression.contains(Trait.FOREIGN)
        || !expression
            .children()
            .forAll(operand -> operand instanceof Literal || operand instanceof Lambda)
        || !expression.isFoldable()) {
      return expression;
    }
    Object value;
    try {
      value = expression.evaluate(new Planning(context.deadline()));
    } catch (SqlException failure) {
      if (failure.isRecoverable()) {
        return expression;
      }
      throw failure;
    }
    return weightOf(value) > MAX_GROWTH + weightOfOperands(expression)
        ? expression
        : new Literal(value, expression.type());
  }

  private static long weightOfOperands(Expression expression) {
    long weight = 0;
    for (Expression operand : expression.children()) {
      weight += operand instanceof Literal literal ? weightOf(literal.value()) : 0;
    }
    return weight;
  }

  /** The characters, bytes and elements in a value. */
  private static long weightOf(@Nullable Object value) {
    if (value instanceof String text) {
      return 1L + text.length();
    }
    if (value instanceof byte[] bytes) {
      return 1L + bytes.length;
    }
    if (value instanceof MapValue map) {
      return weightOf(map.keys()) + weightOf(map.values());
    }
    long weight = 1;
    if (value instanceof List<?> elements) {
      for (Object element : elements) {
        weight += weightOf(element);
      }
    }
    return weight;
  }

  /** No row, but the planner's deadline. */
  private static final class Planning extends Environment {
    private final Deadline deadline;

    Planning(Deadline deadline) {
      this.deadline = deadline;
    }

    @Override
    public Deadline deadline() {
      return deadline;
    }
  }
}
