package dev.fixpoint.facts;

import dev.fixpoint.expr.Call;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Operator;
import org.jspecify.annotations.Nullable;

/**
 * A comparison of two values, as the orders of the two for which it is true.
 *
 * @param orders a mask of {@link #LESS}, {@link #EQUAL} and {@link #GREATER}
 */
record Comparison(Expression left, int orders, Expression right) {
  static final int LESS = 1;
  static final int EQUAL = 2;
  static final int GREATER = 4;
  static final int ANY = LESS | EQUAL | GREATER;

  /** The comparison that a condition is or negates; null if there is none. */
  static @Nullable Comparison of(Expression condition) {
    boolean negated = condition.is(Operator.NOT);
    if (!((negated ? condition.children().get(0) : condition) instanceof Call call)
        || !call.operator().isComparison()) {
      return null;
    }
    int orders =
        switch (call.operator()) {
          case LESS -> LESS;
          case LESS_OR_EQUAL -> LESS | EQUAL;
          case GREATER -> GREATER;
          case GREATER_OR_EQUAL -> GREATER | EQUAL;
          default -> EQUAL;
        };
    return new Comparison(call.argument(0), negated ? ANY & ~orders : orders, call.argument(1));
  }

  /** The orders that this leaves open for another's two values; all unless it compares those. */
  int ordersOf(Comparison other, Equivalences equivalences) {
    if (equivalences.haveOneValue(left, other.left)
        && equivalences.haveOneValue(right, other.right)) {
      return orders;
    }
    if (equivalences.haveOneValue(left, other.right)
        && equivalences.haveOneValue(right, other.left)) {
      return (orders & EQUAL) | (allows(LESS) ? GREATER : 0) | (allows(GREATER) ? LESS : 0);
    }
    return ANY;
  }

  /** Whether it is true for one of these orders. */
  boolean allows(int someOrders) {
    return (orders & someOrders) != 0;
  }
}
