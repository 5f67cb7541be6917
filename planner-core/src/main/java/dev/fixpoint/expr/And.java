package dev.fixpoint.expr;

import dev.fixpoint.tree.Trait;
import dev.fixpoint.tree.support.Trees;
import io.vavr.collection.Array;

/** A conjunction. No operand is an AND itself. */
public final class And extends Connective {
  private And(Array<Expression> operands) {
    super(Trait.AND, false, flatten(operands, And.class));
  }

  /** The conjunction of any number of conditions: TRUE for none, the condition itself for one. */
  public static Expression of(Iterable<? extends Expression> conditions) {
    Array<Expression> operands = Array.ofAll(conditions);
    return operands.isEmpty()
        ? Literal.TRUE
        : operands.size() == 1 ? operands.get(0) : new And(operands);
  }

  /** The conjunction of two conditions, leaving out one that is the literal TRUE. */
  public static Expression of(Expression first, Expression second) {
    return first.isTrue() ? second : second.isTrue() ? first : new And(Trees.pair(first, second));
  }

  /** The conditions that must all hold for this one to; none for the literal TRUE. */
  public static Array<Expression> conjuncts(Expression condition) {
    return condition instanceof And
        ? condition.children()
        : condition.isTrue() ? Array.empty() : Array.of(condition);
  }

  @Override
  protected Expression copy(Array<Expression> children) {
    return new And(children);
  }
}
