package dev.fixpoint.facts;

import dev.fixpoint.expr.Call;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.Operator;
import io.vavr.collection.Array;
import org.jspecify.annotations.Nullable;

/**
 * A comparison of a value with constants that are not NULL: one of the five comparisons, its
 * negation {@code <>}, or IN. An equality counts as an IN of one value.
 */
record ConstantTest(Expression subject, Kind kind, Array<Expression> values) {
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
    if (!((negated ? condition.children().get(0) : condition) instanceof Call call)
        || call.arguments().size() < 2) {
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
    return new ConstantTest(
        call.argument(0), negated ? Kind.NOT_IN : kind, call.arguments().tail());
  }

  /** Whether each value that passes this test passes the other. */
  boolean implies(ConstantTest other) {
    if (kind == Kind.IN) {
      return isCheapBeside(other) && values.forAll(other::accepts);
    }
    if (other.kind == Kind.NOT_IN) {
      return isCheapBeside(other) && !other.values.exists(this::accepts);
    }
    boolean sameDirection =
        (isUpperBound() && other.isUpperBound()) || (isLowerBound() && other.isLowerBound());
    Expression bound = values.head();
    return sameDirection
        && (other.accepts(bound) || (!accepts(bound) && compare(bound, other.values.head()) == 0));
  }

  /** Whether no value passes both tests. */
  boolean excludes(ConstantTest other) {
    if (kind == Kind.IN) {
      return isCheapBeside(other) && !values.exists(other::accepts);
    }
    if (other.kind == Kind.IN) {
      return other.excludes(this);
    }
    boolean opposed =
        (isUpperBound() && other.isLowerBound()) || (isLowerBound() && other.isUpperBound());
    return opposed && !(accepts(other.values.head()) && other.accepts(values.head()));
  }

  private boolean accepts(Expression value) {
    return switch (kind) {
      case IN -> lists(value);
      case NOT_IN -> !lists(value);
      case LESS -> compare(value, values.head()) < 0;
      case LESS_OR_EQUAL -> compare(value, values.head()) <= 0;
      case GREATER -> compare(value, values.head()) > 0;
      case GREATER_OR_EQUAL -> compare(value, values.head()) >= 0;
    };
  }

  private boolean lists(Expression value) {
    boolean found = false;
    for (int i = 0; !found && i < values.size(); i++) {
      found = compare(value, values.get(i)) == 0;
    }
    return found;
  }

  private int compare(Expression first, Expression second) {
    return subject.type().compareNullsFirst(((Literal) first).value(), ((Literal) second).value());
  }

  private boolean isCheapBeside(ConstantTest other) {
    return values.size() * other.values.size() <= MAX_COMPARISONS;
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
