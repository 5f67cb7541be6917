package dev.fixpoint.rule;

import dev.fixpoint.expr.Expression;

/**
 * Rewrites one expression, wherever it stands. The executor offers it each expression of its class
 * that is a call or has children, after those children; but no alias or sort order. What it returns
 * must not depend on where the expression stands: a rewrite that does is a {@link NodeRule}.
 *
 * @param <E> the class of the expressions that it is offered
 */
public abstract non-sealed class ExpressionRule<E extends Expression> extends Rule {
  private final Class<E> expressionClass;

  protected ExpressionRule(Class<E> expressionClass) {
    this.expressionClass = expressionClass;
  }

  /** An expression with the same type and value, or the expression itself. */
  public abstract Expression apply(E expression, RuleContext context);

  public final Class<E> expressionClass() {
    return expressionClass;
  }

  @Override
  public long relevantTraits() {
    return NodeTraits.maskOf(expressionClass);
  }
}
