package dev.fixpoint.optimizer.predicate;

import dev.fixpoint.expr.And;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.Or;
import dev.fixpoint.facts.Constraints;
import dev.fixpoint.optimizer.expression.ConnectiveScreen;
import io.vavr.collection.Array;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Takes out of a filter's or join's condition what decides nothing for the rows that it meets. */
final class Redundancy {
  private Redundancy() {}

  /** A condition that is true of the same rows; the same object if all of it is needed. */
  static Expression removeFrom(Expression condition, Constraints input) {
    Array<Expression> conjuncts = And.conjuncts(condition);
    List<Expression> needed = new ArrayList<>(conjuncts.size());
    boolean areUnrelated = ConnectiveScreen.areUnrelated(conjuncts);
    Constraints known = input;
    boolean isUnchanged = true;
    for (int i = 0; i < conjuncts.size(); i++) {
      Expression conjunct = conjuncts.get(i);
      if (known.contradicts(conjunct)) {
        return condition.isFalse() ? condition : Literal.FALSE;
      }
      if (!known.implies(conjunct)) {
        Expression possible = withoutImpossibleAlternatives(conjunct, known);
        isUnchanged &= possible == conjunct;
        needed.add(possible);
        known = i + 1 < conjuncts.size() ? known.and(possible) : known;
      }
    }
    List<Expression> kept = areUnrelated ? needed : notImpliedByLater(needed);
    return isUnchanged && kept.size() == conjuncts.size() ? condition : And.of(kept);
  }

  private static Expression withoutImpossibleAlternatives(Expression conjunct, Constraints known) {
    if (!(conjunct instanceof Or)) {
      return conjunct;
    }
    Array<Expression> possible = conjunct.children().reject(known::contradicts);
    return possible.size() == conjunct.children().size() ? conjunct : Or.of(possible);
  }

  /** A conjunct that can fail, or is nondeterministic, must keep all that stands before it. */
  private static List<Expression> notImpliedByLater(List<Expression> conjuncts) {
    List<Expression> kept = new ArrayList<>(conjuncts.size());
    Constraints later = Constraints.NONE;
    for (int i = conjuncts.size() - 1; i >= 0; i--) {
      Expression conjunct = conjuncts.get(i);
      if (!later.implies(conjunct)) {
        kept.add(conjunct);
        later =
            conjunct.canFail() || !conjunct.isDeterministic()
                ? Constraints.NONE
                : later.and(conjunct);
      }
    }
    Collections.reverse(kept);
    return kept;
  }
}
