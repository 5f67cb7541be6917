package dev.fixpoint.compare.proof;

import dev.fixpoint.compare.logic.Alignments;
import dev.fixpoint.compare.logic.Summand;
import dev.fixpoint.compare.logic.Summations;
import dev.fixpoint.compare.logic.Term;
import dev.fixpoint.compare.logic.TermFactory;
import dev.fixpoint.compare.solver.Solver;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Proves that two sums of summands are the same bag. */
final class BagEquality {
  private static final int ALIGNMENTS = 6;

  private final Summations sums;
  private final TermFactory terms;
  private final Alignments alignments;

  BagEquality(Summations sums) {
    this.sums = sums;
    this.terms = sums.terms();
    this.alignments = new Alignments(terms);
  }

  /** Cancels the summands that have a twin. The rest must be equal row by row, or as sets. */
  boolean holds(Array<Summand> left, Array<Summand> right) {
    List<Summand> ours = new ArrayList<>();
    List<Summand> theirs = right.toJavaList();
    for (Summand summand : left) {
      Set<Object> labels = labelsOf(summand);
      Option<Summand> twin =
          Array.ofAll(theirs)
              .sortBy(other -> -Alignments.similarity(labels, labelsOf(other)))
              .find(other -> areTwins(summand, other));
      if (twin.isDefined()) {
        theirs.remove(twin.get());
      } else {
        ours.add(summand);
      }
    }
    Array<Summand> first = Array.ofAll(ours).reject(summand -> isImpossible(summand.condition()));
    Array<Summand> second =
        Array.ofAll(theirs).reject(summand -> isImpossible(summand.condition()));
    if (first.isEmpty() || second.isEmpty()) {
      return first.isEmpty() && second.isEmpty();
    }
    return (first.size() + second.size() > 2 && isImpossible(alignments.bagsDiffer(first, second)))
        || (isSet(first) && isSet(second) && contains(first, second) && contains(second, first));
  }

  private boolean areTwins(Summand first, Summand second) {
    return alignments.of(second, first, ALIGNMENTS).exists(aligned -> areEqual(first, aligned));
  }

  /** Each question is put by itself, since the solver's work grows with the sums in a formula. */
  private boolean areEqual(Summand first, Summand second) {
    return implies(first.condition(), second.condition())
        && implies(second.condition(), first.condition())
        && first
            .values()
            .corresponds(
                second.values(),
                (ours, theirs) -> implies(first.condition(), terms.same(ours, theirs)));
  }

  /** Whether no row occurs twice. */
  private boolean isSet(Array<Summand> summands) {
    for (int i = 0; i < summands.size(); i++) {
      for (int j = i; j < summands.size(); j++) {
        Summand first = summands.get(i);
        Summand second = terms.copy(summands.get(j));
        Term collide =
            terms.and(
                first.condition(), second.condition(), terms.same(first.values(), second.values()));
        if (!implies(
            collide,
            i == j ? terms.same(first.variables(), second.variables()) : terms.truth(false))) {
          return false;
        }
      }
    }
    return true;
  }

  private boolean contains(Array<Summand> whole, Array<Summand> part) {
    return part.map(terms::copy)
        .forAll(
            summand ->
                implies(summand.condition(), sums.exists(sums.matching(whole, summand.values()))));
  }

  private boolean implies(Term premise, Term conclusion) {
    return TermFactory.conjuncts(conclusion)
        .forAll(conjunct -> isImpossible(terms.and(premise, terms.not(conjunct))));
  }

  private boolean isImpossible(Term formula) {
    return Solver.isImpossible(formula, sums);
  }

  private static Set<Object> labelsOf(Summand summand) {
    return summand.values().prepend(summand.condition()).flatMap(Alignments::labelsIn).toJavaSet();
  }
}
