package dev.fixpoint.expr;

import dev.fixpoint.tree.Trait;
import io.vavr.collection.Array;

/** A disjunction. No operand is an OR itself. */
public final class Or extends Connective {
  private Or(Array<Expression> operands) {
    super(Trait.OR, true, flatten(operands, Or.class));
  }

  /** The disjunction of any number of conditions: FALSE for none, the condition itself for one. */
  public static Expression of(Iterable<? extends Expression> conditions) {
    Array<Expression> operands = Array.ofAll(conditions);
    return operands.isEmpty()
        ? Literal.FALSE
        : operands.size() == 1 ? operands.get(0) : new Or(operands);
  }

  /** The disjunction of two conditions, leaving out one that is the literal FALSE. */
  public static Expression of(Expression first, Expression second) {
    return first.isFalse() ? second : second.isFalse() ? first : new Or(Array.of(first, second));
  }

  /** The conditions of which one must hold for this one to; none for the literal FALSE. */
  public static Array<Expression> disjuncts(Expression condition) {
    return condition instanceof Or
        ? condition.children()
        : condition.isFalse() ? Array.empty() : Array.of(condition);
  }

  @Override
  protected Expression copy(Array<Expression> children) {
    return new Or(children);
  }
}
