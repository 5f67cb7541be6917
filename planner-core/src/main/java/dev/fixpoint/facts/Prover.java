package dev.fixpoint.facts;

import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.ColumnSet;
import dev.fixpoint.expr.Connective;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.Operator;
import dev.fixpoint.tree.support.DeepStack;
import java.util.List;
import java.util.function.Predicate;

/** Decides a condition from the parts of {@link Constraints}, with one predicate at a time. */
record Prover(ColumnSet notNull, Equivalences equivalences, List<Expression> predicates) {
  /** Whether the condition is certain to be true. */
  boolean implies(Expression condition) {
    if (condition instanceof Connective connective) {
      return connective.decidingValue()
          ? isStated(condition) || anyOperand(connective, this::implies)
          : !anyOperand(connective, operand -> !implies(operand));
    }
    if (condition.is(Operator.IS_NOT_NULL) && isNeverNull(condition.children().get(0))) {
      return true;
    }
    if (Equivalences.isStatedBy(condition)) {
      Expression first = condition.children().get(0);
      return equivalences.haveOneValue(first, condition.children().get(1))
          && (condition.is(Operator.NULL_SAFE_EQUAL) || isNeverNull(first));
    }
    return condition.isTrue()
        || (isAbout(condition)
            && (isStated(condition) || compares(condition, Verdict.ALWAYS_TRUE)));
  }

  /** Whether the condition is certain to be false or NULL. */
  boolean contradicts(Expression condition) {
    if (condition instanceof Literal) {
      return !condition.isTrue();
    }
    if (condition instanceof Connective connective) {
      return connective.decidingValue()
          ? !anyOperand(connective, operand -> !contradicts(operand))
          : anyOperand(connective, this::contradicts);
    }
    if (condition.is(Operator.IS_NULL) && isNeverNull(condition.children().get(0))) {
      return true;
    }
    return tellsEquivalentsApart(condition)
        || (isAbout(condition) && (isDenied(condition) || compares(condition, Verdict.NEVER_TRUE)));
  }

  private enum Verdict {
    ALWAYS_TRUE,
    NEVER_TRUE
  }

  private static boolean anyOperand(Connective connective, Predicate<Expression> test) {
    return DeepStack.callFor(connective.height(), () -> connective.operands().exists(test));
  }

  private boolean isNeverNull(Expression value) {
    return !Nulls.isNullable(value, notNull);
  }

  /** Whether any predicate reads a column of the condition, or one equivalent to it. */
  private boolean isAbout(Expression condition) {
    if (predicates.isEmpty()) {
      return false;
    }
    ColumnSet columns = equivalences.closureOf(condition.references());
    boolean found = false;
    for (int i = 0; !found && i < predicates.size(); i++) {
      found = predicates.get(i).references().intersects(columns);
    }
    return found;
  }

  private boolean isStated(Expression condition) {
    ColumnSet columns = condition.references();
    for (int i = 0; i < predicates.size(); i++) {
      Expression known = predicates.get(i);
      if (known.size() == condition.size()
          && condition.equals(equivalences.restate(known, columns))) {
        return true;
      }
    }
    return false;
  }

  private boolean isDenied(Expression condition) {
    for (int i = 0; i < predicates.size(); i++) {
      Expression known = predicates.get(i);
      if (negates(known, condition)
          || negates(condition, known)
          || (known.is(Operator.IS_NULL)
              && known.children().get(0) instanceof Column column
              && Nulls.rejects(condition, equivalences.closureOf(column.references())))) {
        return true;
      }
    }
    return false;
  }

  private static boolean negates(Expression negation, Expression condition) {
    return negation.is(Operator.NOT) && negation.children().get(0).equals(condition);
  }

  private boolean tellsEquivalentsApart(Expression condition) {
    Comparison asked = equivalences.isEmpty() ? null : Comparison.of(condition);
    return asked != null
        && !asked.allows(Comparison.EQUAL)
        && asked.left() instanceof Column
        && equivalences.haveOneValue(asked.left(), asked.right());
  }

  /** Whether a known comparison of the same values as the condition's gives it the verdict. */
  private boolean compares(Expression condition, Verdict verdict) {
    ConstantTest test = ConstantTest.of(condition);
    if (test != null) {
      return hasTestThatDecides(test, verdict);
    }
    Comparison asked = Comparison.of(condition);
    return asked != null && hasComparisonThatDecides(asked, verdict);
  }

  private boolean hasTestThatDecides(ConstantTest asked, Verdict verdict) {
    ColumnSet columns = equivalences.closureOf(asked.subject().references());
    for (int i = 0; i < predicates.size(); i++) {
      Expression predicate = predicates.get(i);
      ConstantTest known =
          predicate.references().isSubsetOf(columns) ? ConstantTest.of(predicate) : null;
      if (known != null
          && equivalences.haveOneValue(known.subject(), asked.subject())
          && (verdict == Verdict.ALWAYS_TRUE ? known.implies(asked) : known.excludes(asked))) {
        return true;
      }
    }
    return false;
  }

  private boolean hasComparisonThatDecides(Comparison asked, Verdict verdict) {
    int open = Comparison.ANY;
    for (int i = 0; i < predicates.size(); i++) {
      Comparison known = Comparison.of(predicates.get(i));
      open &= known == null ? Comparison.ANY : known.ordersOf(asked, equivalences);
    }
    return verdict == Verdict.ALWAYS_TRUE ? (open & ~asked.orders()) == 0 : !asked.allows(open);
  }
}
