package dev.fixpoint.compare.logic;

import dev.fixpoint.compare.logic.Term.Kind;
import io.vavr.collection.Array;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Pairs the variables of two summands. Any pairing is sound, since it only renames; the one under
 * which the summands are equal is guessed from how each variable is used.
 */
public final class Alignments {
  private static final int MOST_STEPS = 5_000;

  private record Pairing(Array<Term> variables, double score) {}

  private final TermFactory terms;

  public Alignments(TermFactory terms) {
    this.terms = terms;
  }

  /**
   * A summand over the variables of another, in the likeliest few ways; none if they do not pair.
   */
  public Array<Summand> of(Summand summand, Summand reference, int most) {
    if (!shapeOf(summand).equals(shapeOf(reference))) {
      return Array.empty();
    }
    Array<Set<Object>> targets = reference.variables().map(variable -> usesOf(variable, reference));
    Array<Array<Pairing>> options =
        summand
            .variables()
            .map(
                variable -> {
                  Set<Object> uses = usesOf(variable, summand);
                  return reference
                      .variables()
                      .zipWith(
                          targets,
                          (target, others) ->
                              new Pairing(Array.of(target), similarity(uses, others)))
                      .filter(
                          option ->
                              option.variables().head().isIntegral() == variable.isIntegral());
                });
    // A beam search: only the best partial pairings are extended.
    Array<Pairing> best = Array.of(new Pairing(Array.empty(), 0));
    for (Array<Pairing> next : options) {
      best =
          best.flatMap(
                  start ->
                      next.reject(option -> start.variables().containsAll(option.variables()))
                          .map(
                              option ->
                                  new Pairing(
                                      start.variables().appendAll(option.variables()),
                                      start.score() + option.score())))
              .sortBy(pairing -> -pairing.score())
              .take(Math.max(most, MOST_STEPS / (options.size() * options.size() * 10)));
    }
    return best.take(most).map(pairing -> terms.assign(summand, pairing.variables()));
  }

  /**
   * A formula that some values of its new variables satisfy if the bags differ. It counts how often
   * one assignment of the variables gives one row on each side.
   */
  public Term bagsDiffer(Array<Summand> left, Array<Summand> right) {
    Array<Summand> all = left.appendAll(right);
    return terms.or(
        all.distinctBy(Alignments::shapeOf)
            .map(terms::copy)
            .map(
                reference -> {
                  Array<Summand> ours = left.flatMap(each -> of(each, reference, 1));
                  Array<Summand> theirs = right.flatMap(each -> of(each, reference, 1));
                  if (ours.size() == 1 && theirs.size() == 1) {
                    return terms.or(
                        terms.differ(ours.head().condition(), theirs.head().condition()),
                        terms.and(
                            ours.head().condition(),
                            terms.not(terms.same(ours.head().values(), theirs.head().values()))));
                  }
                  Array<Term> row = reference.values().map(value -> terms.variable(false));
                  return terms.not(terms.same(occurrences(row, ours), occurrences(row, theirs)));
                }));
  }

  private Term occurrences(Array<Term> row, Array<Summand> summands) {
    return terms.sum(
        summands.map(
            each ->
                terms.choose(
                    terms.and(each.condition(), terms.same(each.values(), row)),
                    terms.number(1),
                    terms.number(0))));
  }

  /** The share of their elements that two sets have in common. */
  public static double similarity(Set<Object> first, Set<Object> second) {
    long shared = first.stream().filter(second::contains).count();
    return (shared + 1.0) / (first.size() + second.size() - shared + 1);
  }

  /** The functions, predicates and constants in a term. */
  public static Set<Object> labelsIn(Term term) {
    Set<Object> labels = new HashSet<>();
    for (Term part : term.parts()) {
      if (!part.is(Kind.VARIABLE) && !part.is(Kind.SUMMAND)) {
        labels.add(part.label());
      }
    }
    return labels;
  }

  private static List<Integer> shapeOf(Summand summand) {
    return List.of(summand.variables().size(), summand.variables().count(Term::isIntegral));
  }

  private static Set<Object> usesOf(Term variable, Summand summand) {
    Set<Object> uses = new HashSet<>();
    Array<Term> roots = summand.values().prepend(summand.condition());
    for (int i = 0; i < roots.size(); i++) {
      for (Term part : roots.get(i).parts()) {
        for (int position = 0; position < part.operands().size(); position++) {
          Term operand = part.operand(position);
          if (operand.equals(variable) && (part.is(Kind.APPLY) || part.is(Kind.HOLDS))) {
            uses.add(List.of(part.label(), position));
          } else if ((part.is(Kind.SAME) || part.is(Kind.LESS))
              && operand.sharesVariableWith(variable)) {
            uses.add(List.of(nameOf(operand), part.kind(), nameOf(part.operand(1 - position))));
          }
        }
      }
      if (roots.get(i).sharesVariableWith(variable)) {
        uses.add(i);
      }
    }
    return uses;
  }

  private static Object nameOf(Term term) {
    return term.is(Kind.VARIABLE) ? term.kind() : term.label();
  }
}
