package dev.fixpoint.facts;

import dev.fixpoint.expr.Call;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.Operator;
import org.jspecify.annotations.Nullable;

/**
 * A comparison of a value with constants that are not NULL: one of the five comparisons, its
 * negation {@code <>}, or IN. An equality counts as an IN of one value.
 *
 * @param call has the value first, and then the constants
 */
record ConstantTest(Call call, Kind kind) {
  private static final int MAX_COMPARISONS = 1_000;

  enum Kind {
    IN,
    NOT_IN,
    LESS,
    LESS_OR_EQUAL,
    GREATER,
    GREATER_OR_EQUAL
  }

  /** The test that a condition is, or null if it is none. */
  static @Nullable ConstantTest of(Expression condition) {
    boolean negated = condition.is(Operator.NOT);
    if (!((negated ? condition.children().get(0) : condition) instanceof Call call)) {
      return null;
    }
    Kind kind = kindOf(call.operator());
    if (kind == null || (negated && kind != Kind.IN) || call.arguments().size() > MAX_COMPARISONS) {
      return null;
    }
    for (int i = 1; i < call.arguments().size(); i++) {
      if (!(call.argument(i) instanceof Literal) || call.argument(i).isNull()) {
        return null;
      }
    }
    return new ConstantTest(call, negated ? Kind.NOT_IN : kind);
  }

  Expression subject() {
    return call.argument(0);
  }

  /** Whether each value that passes this test passes the other. */
  boolean implies(ConstantTest other) {
    if (kind == Kind.IN) {
      return other.answersAll(this, true);
    }
    if (other.kind == Kind.NOT_IN) {
      return answersAll(other, false);
    }
    boolean sameDirection =
        (isUpperBound() && other.isUpperBound()) || (isLowerBound() && other.isLowerBound());
    return sameDirection
        && (other.accepts(bound()) || (!accepts(bound()) && compare(bound(), other.bound()) == 0));
  }

  /** Whether no value passes both tests. */
  boolean excludes(ConstantTest other) {
    if (kind == Kind.IN) {
      return other.answersAll(this, false);
    }
    if (other.kind == Kind.IN) {
      return other.excludes(this);
    }
    boolean opposed =
        (isUpperBound() && other.isLowerBound()) || (isLowerBound() && other.isUpperBound());
    return opposed && !(accepts(other.bound()) && other.accepts(bound()));
  }

  /**
   * Whether this test gives one answer for all constants of a list; false if there are too many.
   */
  private boolean answersAll(ConstantTest list, boolean answer) {
    int end = list.call.arguments().size();
    boolean agree = (end - 1) * (call.arguments().size() - 1) <= MAX_COMPARISONS;
    for (int i = 1; agree && i < end; i++) {
      agree = accepts(list.call.argument(i)) == answer;
    }
    return agree;
  }

  private boolean accepts(Expression value) {
    return switch (kind) {
      case IN -> lists(value);
      case NOT_IN -> !lists(value);
      case LESS -> compare(value, bound()) < 0;
      case LESS_OR_EQUAL -> compare(value, bound()) <= 0;
      case GREATER -> compare(value, bound()) > 0;
      case GREATER_OR_EQUAL -> compare(value, bound()) >= 0;
    };
  }

  private boolean lists(Expression value) {
    boolean found = false;
    for (int i = 1; !found && i < call.arguments().size(); i++) {
      found = compare(value, call.argument(i)) == 0;
    }
    return found;
  }

  private Expression bound() {
    return call.argument(1);
  }

  private static int compare(Expression first, Expression second) {
    return first.type().compareNullsFirst(((Literal) first).value(), ((Literal) second).value());
  }

  private boolean isUpperBound() {
    return kind == Kind.LESS || kind == Kind.LESS_OR_EQUAL;
  }

  private boolean isLowerBound() {
    return kind == Kind.GREATER || kind == Kind.GREATER_OR_EQUAL;
  }

  private static @Nullable Kind kindOf(Operator operator) {
    return switch (operator) {
      case EQUAL, IN -> Kind.IN;
      case LESS -> Kind.LESS;
      case LESS_OR_EQUAL -> Kind.LESS_OR_EQUAL;
      case GREATER -> Kind.GREATER;
      case GREATER_OR_EQUAL -> Kind.GREATER_OR_EQUAL;
      default -> null;
    };
  }
}
