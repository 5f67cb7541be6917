package dev.fixpoint.unresolved;

import dev.fixpoint.expr.Expression;
import dev.fixpoint.tree.support.Trees;
import io.vavr.collection.Array;
import io.vavr.control.Option;

/** Deals a node's rewritten expressions out to the parts that they came from, in order. */
final class Slices {
  private final Array<Expression> expressions;
  private int next;

  Slices(Array<Expression> expressions) {
    this.expressions = expressions;
  }

  Expression next() {
    return expressions.get(next++);
  }

  <T extends Expression> Array<T> next(Array<T> replaced) {
    next += replaced.size();
    return Trees.narrow(expressions.slice(next - replaced.size(), next));
  }

  <T extends Expression> Option<T> next(Option<T> replaced) {
    return next(replaced.toArray()).headOption();
  }
}
