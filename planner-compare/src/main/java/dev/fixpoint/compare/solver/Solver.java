package dev.fixpoint.compare.solver;

import dev.fixpoint.compare.logic.Alignments;
import dev.fixpoint.compare.logic.Summand;
import dev.fixpoint.compare.logic.Summations;
import dev.fixpoint.compare.logic.Symbol;
import dev.fixpoint.compare.logic.Term;
import dev.fixpoint.compare.logic.Term.Kind;
import dev.fixpoint.compare.logic.TermFactory;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.TypeKind;
import io.vavr.Tuple;
import io.vavr.Tuple2;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * Shows that a formula cannot be true. It finds a model in which calls, sums and quantifiers are
 * free, adds lemmas that the model may break, and tries again. Every lemma is true on all data,
 * given the right values for its new variables, so a contradiction is a proof. Running out of
 * lemmas or of effort proves nothing.
 */
public final class Solver {
  private static final int MOST_ROUNDS = 120;
  private static final int MOST_CONFLICTS = 5_000;
  private static final int MOST_INSTANCES = 600;
  private static final int MOST_INSTANCES_AT_ONCE = 64;
  private static final int MOST_PAIRS = 24;
  private static final int MOST_SUBTRACTIONS = 3;
  private static final int ALIGNMENTS_OF_A_PAIR = 2;

  /** A witness may be needed to speak of another; this is how long such a chain gets. */
  private static final int LAST_GENERATION = 3;

  private record Pair(Term first, Term second) {}

  /** What has been said of one ∃. */
  private static final class Quantifier {
    final Summand body;
    final Set<Term> instances = new HashSet<>();
    boolean hasWitness;

    Quantifier(Summand body) {
      this.body = body;
    }
  }

  private final TermFactory terms;
  private final Summations sums;
  private final Alignments alignments;
  private final Encoding encoding;
  private final Map<Term, Quantifier> quantifiers = new HashMap<>();
  private final Map<Term, Integer> generations = new HashMap<>();
  private final Map<Term, Set<Object>> labels = new HashMap<>();
  private final Set<Pair> compared = new HashSet<>();
  private final Set<Term> stated = new HashSet<>();
  private final List<Term> lemmas = new ArrayList<>();
  private final Map<DataType, NavigableSet<Term>> constants = new HashMap<>();
  private int described;
  private int instanceCount;
  private boolean hasSubtracted;

  private Solver(Summations sums) {
    this.terms = sums.terms();
    this.sums = sums;
    this.alignments = new Alignments(terms);
    this.encoding = new Encoding(terms);
  }

  /** True only if no data, and no values of its free variables, satisfy the formula. */
  public static boolean isImpossible(Term formula, Summations sums) {
    return sums.terms().isFalse(formula) || new Solver(sums).refutes(formula);
  }

  private boolean refutes(Term formula) {
    state(formula);
    for (int round = 0; round < MOST_ROUNDS && !lemmas.isEmpty(); round++) {
      encodeLemmas();
      if (!encoding.search().solve(MOST_CONFLICTS)) {
        return encoding.search().isContradictory();
      }
      Array<Term> opaque = Array.ofAll(encoding.opaqueTerms());
      requireCongruence(opaque);
      if (lemmas.isEmpty()) {
        opaque.filter(term -> term.is(Kind.EXISTS)).forEach(term -> explain(term, opaque));
        compareFirst(pairsIn(opaque, pair -> !compared.contains(pair) && differ(pair)));
      }
      if (lemmas.isEmpty() && !hasSubtracted) {
        hasSubtracted = true;
        pairsIn(opaque, pair -> pair.first().is(Kind.TOTAL))
            .take(MOST_SUBTRACTIONS)
            .forEach(this::subtract);
      }
    }
    return false;
  }

  private void state(Term lemma) {
    if (stated.add(lemma)) {
      lemmas.add(lemma);
    }
  }

  private void encodeLemmas() {
    while (!lemmas.isEmpty()) {
      lemmas.forEach(encoding::require);
      lemmas.clear();
      while (described < encoding.opaqueTerms().size()) {
        describe(encoding.opaqueTerms().get(described++));
      }
    }
  }

  /** States what holds of a term by itself. */
  private void describe(Term term) {
    Term zero = terms.number(0);
    if (term.is(Kind.TOTAL)) {
      Summand summand = terms.open(term.operand(0));
      Term hasRows = sums.exists(summand);
      state(terms.or(hasRows, terms.same(term, zero)));
      if (summand.value().equals(terms.number(1))) {
        state(terms.implies(hasRows, terms.less(zero, term)));
      }
    } else if (term.is(Kind.LEAST) || term.is(Kind.GREATEST)) {
      Array<Summand> rows = term.operands().map(terms::open);
      BinaryOperator<Term> beats =
          (first, second) ->
              term.is(Kind.LEAST) ? terms.less(first, second) : terms.less(second, first);
      // Under another name, since the term itself would be simplified by the rows' conditions.
      Term best = terms.variable(term.isIntegral());
      generations.put(best, generationOf(term));
      state(terms.same(best, term));
      Term isBeaten = sums.exists(rows.map(row -> sums.where(row, beats.apply(row.value(), best))));
      Term isReached =
          sums.exists(rows.map(row -> sums.where(row, terms.not(beats.apply(best, row.value())))));
      state(terms.and(terms.not(isBeaten), terms.implies(sums.exists(rows), isReached)));
    } else if (term.label() instanceof Symbol symbol && symbol.type().is(TypeKind.BOOLEAN)) {
      state(terms.not(terms.or(terms.less(term, zero), terms.less(terms.number(1), term))));
    } else if (term.label() instanceof Literal constant
        && TermFactory.orderOf(term, term).isDefined()) {
      NavigableSet<Term> others =
          constants.computeIfAbsent(
              constant.type(),
              type -> new TreeSet<>((first, second) -> TermFactory.orderOf(first, second).get()));
      Option.of(others.lower(term)).forEach(lower -> encoding.requireLess(lower, term));
      Option.of(others.higher(term)).forEach(higher -> encoding.requireLess(term, higher));
      others.add(term);
    }
  }

  /** Calls of one function on the same arguments have the same result. */
  private void requireCongruence(Array<Term> opaque) {
    Map<Object, Term> calls = new HashMap<>();
    for (Term call :
        opaque.filter(
            term -> term.is(Kind.APPLY) || term.is(Kind.HOLDS) || term.is(Kind.MULTIPLY))) {
      Term other =
          calls.putIfAbsent(
              List.of(call.kind(), call.label(), argumentsOf(call).map(encoding::meaningOf)), call);
      if (other != null && !encoding.meaningOf(call).equals(encoding.meaningOf(other))) {
        Term agree =
            call.is(Kind.HOLDS) ? terms.not(terms.differ(call, other)) : terms.same(call, other);
        Term premise = terms.same(argumentsOf(call), argumentsOf(other));
        state(
            terms.implies(
                call.is(Kind.MULTIPLY)
                    ? terms.and(premise, terms.noneIsNull(call.operands()))
                    : premise,
                agree));
      }
    }
  }

  /** The factors of a product come in the order of their values. */
  private Array<Term> argumentsOf(Term call) {
    return call.is(Kind.MULTIPLY)
            && encoding.meaningOf(call.operand(0)) instanceof Simplex.Point first
            && encoding.meaningOf(call.operand(1)) instanceof Simplex.Point second
            && first.compareTo(second) > 0
        ? call.operands().reverse()
        : call.operands();
  }

  /** A true ∃ gets a witness. A false one is denied for the rows that the model has. */
  private void explain(Term exists, Array<Term> opaque) {
    Quantifier quantifier =
        quantifiers.computeIfAbsent(exists, key -> new Quantifier(terms.open(exists.operand(0))));
    if (encoding.isTrue(exists)) {
      if (!quantifier.hasWitness
          && generationOf(exists) < LAST_GENERATION
          && quantifier.instances.stream().noneMatch(encoding::isKnownTrue)) {
        quantifier.hasWitness = true;
        state(terms.implies(exists, offspring(quantifier.body, generationOf(exists)).condition()));
      }
      return;
    }
    for (Array<Term> row : rowsFor(quantifier.body, opaque)) {
      Term instance = terms.assign(quantifier.body, row).condition();
      if (instanceCount < MOST_INSTANCES && quantifier.instances.add(instance)) {
        instanceCount++;
        state(terms.implies(instance, exists));
      }
    }
  }

  /** Values for the variables, taken from the rows that the model has in their tables. */
  private Array<Array<Term>> rowsFor(Summand body, Array<Term> opaque) {
    Array<Term> covered = Array.empty();
    Array<Array<Term>> rows = Array.of(Array.empty());
    for (Term guard :
        TermFactory.conjuncts(body.condition()).filter(conjunct -> conjunct.is(Kind.HOLDS))) {
      Array<Term> fresh =
          guard.operands().retainAll(body.variables()).removeAll(covered).distinct();
      if (!fresh.isEmpty()) {
        Array<Array<Term>> found =
            opaque
                .filter(
                    atom ->
                        atom.is(Kind.HOLDS)
                            && atom.label().equals(guard.label())
                            && atom.operands().size() == guard.operands().size()
                            && encoding.isTrue(atom))
                .map(
                    atom -> fresh.map(variable -> atom.operand(guard.operands().indexOf(variable))))
                .filter(
                    values ->
                        values.corresponds(
                            fresh,
                            (value, variable) -> value.isIntegral() || !variable.isIntegral()))
                .distinctBy(values -> values.map(encoding::meaningOf));
        rows = rows.flatMap(row -> found.map(row::appendAll)).take(MOST_INSTANCES_AT_ONCE);
        covered = covered.appendAll(fresh);
      }
    }
    Array<Integer> positions = body.variables().map(covered::indexOf);
    return positions.contains(-1) ? Array.empty() : rows.map(row -> positions.map(row::get));
  }

  /** The wanted pairs of sums and of bags, those that look most alike first. */
  private Array<Pair> pairsIn(Array<Term> opaque, Predicate<Pair> isWanted) {
    Array<Term> all = opaque.filter(term -> term.is(Kind.TOTAL) || term.is(Kind.BAG));
    return all.zipWithIndex(
            (first, i) ->
                all.take(i)
                    .filter(second -> second.is(first.kind()))
                    .map(second -> new Pair(first, second)))
        .flatMap(pairs -> pairs.filter(isWanted))
        .map(pair -> Tuple.of(pair, likenessOf(pair)))
        .sortBy(scored -> -scored._2())
        .map(Tuple2::_1);
  }

  /** Two sums or bags that differ do so at some values of their variables. */
  private void compareFirst(Array<Pair> pairs) {
    for (Pair pair : pairs) {
      int generation = Math.max(generationOf(pair.first()), generationOf(pair.second()));
      if (compared.size() < MOST_PAIRS && generation < LAST_GENERATION) {
        for (Term difference : differenceOf(pair)) {
          compared.add(pair);
          difference.parts().stream()
              .filter(
                  part ->
                      part.is(Kind.VARIABLE)
                          && part.sharesVariableWith(difference)
                          && !part.dependsOn(Array.of(pair.first(), pair.second())))
              .forEach(witness -> generations.put(witness, generation + 1));
          state(terms.or(terms.same(pair.first(), pair.second()), difference));
          return;
        }
      }
    }
  }

  private boolean differ(Pair pair) {
    return !encoding.meaningOf(pair.first()).equals(encoding.meaningOf(pair.second()));
  }

  /** Two sums of one value differ by the rows that only one has, as count(*) and count(x) do. */
  private void subtract(Pair pair) {
    Summand first = terms.open(pair.first().operand(0));
    for (Summand second :
        alignments
            .of(terms.open(pair.second().operand(0)), first, 1)
            .filter(each -> each.value().equals(first.value()))) {
      Term onlyFirst = sums.total(Array.of(sums.where(first, terms.not(second.condition()))));
      Term onlySecond = sums.total(Array.of(sums.where(second, terms.not(first.condition()))));
      state(terms.same(terms.add(pair.first(), onlySecond), terms.add(pair.second(), onlyFirst)));
    }
  }

  private Option<Term> differenceOf(Pair pair) {
    Array<Summand> first = pair.first().operands().map(terms::open);
    Array<Summand> second = pair.second().operands().map(terms::open);
    if (pair.first().is(Kind.BAG)) {
      return Option.when(
          first.appendAll(second).distinctBy(each -> each.values().size()).size() <= 1,
          () -> alignments.bagsDiffer(first, second));
    }
    Array<Term> differences =
        alignments
            .of(second.head(), first.head(), ALIGNMENTS_OF_A_PAIR)
            .map(
                aligned ->
                    terms
                        .copy(aligned.withCondition(contributionsDiffer(first.head(), aligned)))
                        .condition());
    return Option.when(!differences.isEmpty(), () -> terms.and(differences));
  }

  private Term contributionsDiffer(Summand first, Summand second) {
    return terms.not(
        terms.same(
            terms.choose(first.condition(), first.value(), terms.number(0)),
            terms.choose(second.condition(), second.value(), terms.number(0))));
  }

  private double likenessOf(Pair pair) {
    Function<Term, Set<Object>> all = term -> labels.computeIfAbsent(term, Alignments::labelsIn);
    Function<Term, Set<Object>> ofValues =
        term ->
            term.operands().flatMap(summand -> summand.operands().tail()).flatMap(all).toJavaSet();
    return Alignments.similarity(all.apply(pair.first()), all.apply(pair.second()))
        + Alignments.similarity(ofValues.apply(pair.first()), ofValues.apply(pair.second()))
        + (pair.first().hasVariablesOf(pair.second()) ? 0.5 : 0);
  }

  private Summand offspring(Summand body, int generation) {
    Summand witness = terms.copy(body);
    witness.variables().forEach(variable -> generations.put(variable, generation + 1));
    return witness;
  }

  private int generationOf(Term term) {
    return generations.entrySet().stream()
        .filter(entry -> term.sharesVariableWith(entry.getKey()))
        .mapToInt(Map.Entry::getValue)
        .max()
        .orElse(0);
  }
}
