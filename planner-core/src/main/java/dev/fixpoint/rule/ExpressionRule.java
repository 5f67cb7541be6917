package dev.fixpoint.rule;

import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.NamedExpression;
import dev.fixpoint.expr.Operator;
import dev.fixpoint.expr.SortOrder;
import dev.fixpoint.tree.TraitSet;

/**
 * Rewrites one expression, wherever it stands. The executor offers it each expression of its class,
 * after its children. Literals go only to a rule for {@link Literal}, and columns, aliases and sort
 * orders to none, since they are parts of their node. What it returns must not depend on where the
 * expression stands: a rewrite that does is a {@link NodeRule}.
 *
 * @param <E> the class of the expressions that it is offered
 */
public abstract non-sealed class ExpressionRule<E extends Expression> extends Rule {
  private final Class<E> expressionClass;

  protected ExpressionRule(Class<E> expressionClass) {
    if (NamedExpression.class.isAssignableFrom(expressionClass)
        || expressionClass == SortOrder.class) {
      throw new IllegalArgumentException(
          "no expression rule is offered a "
              + expressionClass.getSimpleName()
              + "; write a NodeRule for the node that holds it");
    }
    this.expressionClass = expressionClass;
  }

  /** An expression with the same type and value, or the expression itself. */
  public abstract Expression apply(E expression, RuleContext context);

  /** Whether the rule is offered the calls of an operator. The executor asks once for each. */
  public boolean takes(Operator operator) {
    return true;
  }

  public final Class<E> expressionClass() {
    return expressionClass;
  }

  @Override
  public TraitSet relevantTraits() {
    return NodeTraits.of(expressionClass);
  }
}
