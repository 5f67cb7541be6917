package dev.fixpoint.compare.solver;

import static dev.fixpoint.compare.solver.ClauseSearch.negated;
import static java.util.Objects.requireNonNull;

import dev.fixpoint.compare.logic.Term;
import dev.fixpoint.compare.logic.Term.Kind;
import dev.fixpoint.compare.logic.TermFactory;
import io.vavr.collection.Array;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.stream.IntStream;

/**
 * Turns formulas into clauses and linear bounds. Calls, sums and quantifiers become unknowns of
 * which nothing is said, so it has more models than the formulas; {@link Solver} rules those out.
 */
final class Encoding {
  private static final int MOST_MONOMIALS = 64;

  private final TermFactory terms;
  private final Simplex simplex;
  private final ClauseSearch search;
  private final int always;
  private final Map<Term, Integer> literals = new HashMap<>();
  private final Map<Term, LinearSum> values = new HashMap<>();
  private final Map<LinearSum, Integer> definedSums = new HashMap<>();
  private final Map<ClauseSearch.Threshold, Integer> thresholds = new HashMap<>();
  private final Map<Array<Integer>, Integer> monomials = new HashMap<>();
  private final Map<Integer, Array<Integer>> factors = new HashMap<>();
  private final BitSet integers = new BitSet();
  private final List<Term> opaque = new ArrayList<>();

  Encoding(TermFactory terms) {
    this.terms = terms;
    this.simplex = new Simplex(terms::step);
    this.search = new ClauseSearch(simplex, terms::step);
    this.always = search.newGate();
    search.addClause(always);
  }

  ClauseSearch search() {
    return search;
  }

  /** The terms so far whose meaning the clauses do not hold. The list grows with each formula. */
  List<Term> opaqueTerms() {
    return opaque;
  }

  void require(Term formula) {
    search.addClause(literal(formula));
  }

  /** Whether a formula that was encoded is true in the last model. */
  boolean isTrue(Term formula) {
    return search.isTrue(requireNonNull(literals.get(formula)));
  }

  /** Like {@link #isTrue}, but false for a formula that was simplified away. */
  boolean isKnownTrue(Term formula) {
    return literals.containsKey(formula) && isTrue(formula);
  }

  /** For two constants, whose comparison as a term would be simplified to true. */
  void requireLess(Term lower, Term higher) {
    search.addClause(negated(atMost(value(higher), value(lower))));
  }

  /** What an opaque term, or an argument of a call, is in the last model. */
  Object meaningOf(Term term) {
    LinearSum value = values.get(term);
    if (value == null) {
      return isTrue(term);
    }
    return term.isNullable() && isTrue(terms.isNull(term)) ? Kind.NULL : simplex.valueOf(value);
  }

  private int literal(Term formula) {
    Integer known = literals.get(formula);
    if (known == null) {
      known =
          switch (formula.kind()) {
            case NOT -> negated(literal(formula.operand(0)));
            case AND -> and(formula.operands().toJavaStream().mapToInt(this::literal).toArray());
            case LESS -> negated(atMost(value(formula.operand(1)), value(formula.operand(0))));
            case SAME -> same(formula.operand(0), formula.operand(1));
            default -> search.newAtom(null);
          };
      literals.put(formula, known);
      if (formula.is(Kind.IS_NULL)) {
        value(formula.operand(0));
      } else if (formula.is(Kind.HOLDS) || formula.is(Kind.EXISTS)) {
        addOpaque(formula);
      }
    }
    return known;
  }

  private int same(Term left, Term right) {
    int leftNull = literal(terms.isNull(left));
    int rightNull = literal(terms.isNull(right));
    int equal = equal(value(terms.whereNotNull(left)), value(terms.whereNotNull(right)));
    return negated(
        and(
            negated(and(leftNull, rightNull)),
            negated(and(negated(leftNull), negated(rightNull), equal))));
  }

  private int equal(LinearSum left, LinearSum right) {
    return and(atMost(left, right), atMost(right, left));
  }

  private int and(int... operands) {
    int[] open = Arrays.stream(operands).filter(literal -> literal != always).distinct().toArray();
    if (Arrays.stream(open).anyMatch(literal -> literal == negated(always))) {
      return negated(always);
    } else if (open.length < 2) {
      return open.length == 0 ? always : open[0];
    }
    int gate = search.newGate();
    Arrays.stream(open).forEach(literal -> search.addClause(negated(gate), literal));
    search.addClause(
        IntStream.concat(IntStream.of(gate), Arrays.stream(open).map(ClauseSearch::negated))
            .toArray());
    return gate;
  }

  /** The difference is scaled to whole coefficients, so that a bound on integers can be rounded. */
  private int atMost(LinearSum left, LinearSum right) {
    LinearSum difference = left.minus(right);
    SortedMap<Integer, Rational> coefficients = difference.coefficients();
    if (coefficients.isEmpty()) {
      return difference.constant().signum() <= 0 ? always : negated(always);
    }
    Rational scale =
        coefficients.values().stream().reduce(Rational.ZERO, Rational::commonMeasure).inverse();
    boolean flips = difference.coefficientOf(coefficients.firstKey()).signum() < 0;
    LinearSum scaled = difference.times(flips ? scale.negated() : scale);
    int unknown =
        coefficients.size() == 1
            ? coefficients.firstKey()
            : definedSums.computeIfAbsent(scaled.withoutConstant(), simplex::define);
    // Unflipped it says sum <= limit; flipped it denies sum < limit.
    Rational limit = scaled.constant().negated();
    ClauseSearch.Threshold threshold;
    if (coefficients.keySet().stream().allMatch(integers::get)) {
      Rational greatest =
          flips ? limit.negated().floor().plus(Rational.ONE).negated() : limit.floor();
      threshold =
          new ClauseSearch.Threshold(
              unknown, Simplex.Point.of(greatest), Simplex.Point.of(greatest.plus(Rational.ONE)));
    } else {
      threshold =
          new ClauseSearch.Threshold(
              unknown,
              new Simplex.Point(limit, Rational.of(flips ? -1 : 0)),
              new Simplex.Point(limit, Rational.of(flips ? 0 : 1)));
    }
    int literal = thresholds.computeIfAbsent(threshold, search::newAtom);
    return flips ? negated(literal) : literal;
  }

  private LinearSum value(Term term) {
    LinearSum known = values.get(term);
    if (known == null) {
      known =
          switch (term.kind()) {
            case NULL -> LinearSum.of(Rational.ZERO);
            case NUMBER -> LinearSum.of(Rational.of((BigDecimal) term.label()));
            case ADD -> value(term.operand(0)).plus(Rational.ONE, value(term.operand(1)));
            case MULTIPLY ->
                product(value(term.operand(0)), value(term.operand(1)), term.isIntegral());
            default -> LinearSum.unknown(newUnknown(term.isIntegral()));
          };
      values.put(term, known);
      switch (term.kind()) {
        case IF -> {
          int condition = literal(term.operand(0));
          search.addClause(negated(condition), equal(known, value(term.operand(1))));
          search.addClause(condition, equal(known, value(term.operand(2))));
        }
        case NULL, NUMBER, ADD, VARIABLE -> {}
        default -> {
          if (!term.is(Kind.MULTIPLY) || !term.operands().exists(Term::isConstant)) {
            literal(terms.isNull(term));
            addOpaque(term);
          }
        }
      }
    }
    return known;
  }

  private void addOpaque(Term term) {
    opaque.add(term);
    for (Term argument : term.operands().reject(operand -> operand.is(Kind.SUMMAND))) {
      value(argument);
      literal(terms.isNull(argument));
    }
  }

  /** Multiplies out. Each product of unknowns is a new unknown. */
  private LinearSum product(LinearSum left, LinearSum right, boolean isIntegral) {
    if (left.coefficients().size() * right.coefficients().size() > MOST_MONOMIALS) {
      return LinearSum.unknown(newUnknown(isIntegral));
    }
    LinearSum product = left.times(right.constant()).plus(left.constant(), right.withoutConstant());
    for (int first : left.coefficients().keySet()) {
      for (int second : right.coefficients().keySet()) {
        Array<Integer> all =
            factors
                .getOrDefault(first, Array.of(first))
                .appendAll(factors.getOrDefault(second, Array.of(second)))
                .sorted();
        int monomial = monomials.computeIfAbsent(all, key -> newUnknown(all.forAll(integers::get)));
        factors.put(monomial, all);
        product =
            product.plus(
                left.coefficientOf(first).times(right.coefficientOf(second)),
                LinearSum.unknown(monomial));
      }
    }
    return product;
  }

  private int newUnknown(boolean isIntegral) {
    int unknown = simplex.newUnknown();
    integers.set(unknown, isIntegral);
    return unknown;
  }
}
