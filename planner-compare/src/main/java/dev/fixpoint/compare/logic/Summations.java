package dev.fixpoint.compare.logic;

import dev.fixpoint.compare.logic.Term.Kind;
import io.vavr.collection.Array;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BiFunction;

/**
 * Makes the terms that range over summands, in a normal form. Its one strong rule removes a
 * variable that an equality determines. That alone unnests subqueries, merges self-joins on a key,
 * and moves aggregates through joins:
 *
 * <pre>
 * SELECT sum(n) FROM (SELECT job, count(*) n FROM emp GROUP BY job)
 *
 *   Σ k [∃ e. emp(e) ∧ job(e) = k] · (Σ e [emp(e) ∧ job(e) = k] · 1)
 * = Σ k e [(∃ …) ∧ emp(e) ∧ job(e) = k] · 1          a sum of sums is one sum
 * = Σ e [(∃ d. emp(d) ∧ job(d) = job(e)) ∧ emp(e)] · 1   k is job(e)
 * </pre>
 *
 * The solver then finds that the ∃ always holds, which leaves {@code count(*)}.
 */
public final class Summations {
  private static final int MOST_PASSES = 4;
  private static final int MOST_ALTERNATIVES = 32;

  private final TermFactory terms;

  public Summations(TermFactory terms) {
    this.terms = terms;
  }

  public TermFactory terms() {
    return terms;
  }

  /** The summands in normal form, without those that are plainly empty. */
  public Array<Summand> simplify(Array<Summand> summands) {
    return summands.map(this::simplify).reject(summand -> terms.isFalse(summand.condition()));
  }

  /** The rows of a summand that also meet a condition. */
  public Summand where(Summand summand, Term condition) {
    return summand.withCondition(terms.and(summand.condition(), condition));
  }

  /** The rows that are the given one, NULL for NULL. */
  public Array<Summand> matching(Array<Summand> summands, Array<Term> row) {
    return summands.map(summand -> where(summand, terms.same(summand.values(), row)));
  }

  public Term bag(Array<Summand> summands) {
    return terms.make(Kind.BAG, simplify(summands).map(terms::close));
  }

  /** Whether the bag has a row. */
  public Term exists(Array<Summand> summands) {
    return terms.or(summands.map(this::exists));
  }

  public Term exists(Summand given) {
    Summand summand = simplify(given.withValues(Array.empty()));
    Array<Term> variables = summand.variables();
    Array<Term> conjuncts = TermFactory.conjuncts(summand.condition());
    for (Term inner : conjuncts.find(each -> each.is(Kind.EXISTS) && each.dependsOn(variables))) {
      return exists(
          merge(
              summand.withCondition(terms.and(conjuncts.remove(inner))),
              terms.open(inner.operand(0))));
    }
    return terms.and(
        conjuncts
            .reject(each -> each.dependsOn(variables))
            .appendAll(
                independentParts(variables, conjuncts, Array.empty()).map(this::existsConnected)));
  }

  /** The solver needs a table for each variable, so one without is pushed into the alternatives. */
  private Term existsConnected(Summand summand) {
    Array<Term> conjuncts = TermFactory.conjuncts(summand.condition());
    Array<Term> loose =
        summand
            .variables()
            .reject(
                variable ->
                    conjuncts.exists(
                        each -> each.is(Kind.HOLDS) && each.operands().contains(variable)));
    for (Term conjunct :
        conjuncts.filter(each -> each.is(Kind.NOT) && each.operand(0).is(Kind.AND))) {
      Array<Term> alternatives = conjunct.operand(0).operands().map(terms::not);
      if (alternatives.size() <= MOST_ALTERNATIVES
          && alternatives.forAll(each -> each.dependsOn(loose))) {
        return exists(
            alternatives.map(
                each -> summand.withCondition(terms.and(conjuncts.replace(conjunct, each)))));
      }
    }
    return conjuncts.isEmpty()
        ? terms.truth(true)
        : terms.make(Kind.EXISTS, Array.of(terms.close(summand)));
  }

  /** The number of rows. */
  public Term count(Array<Summand> summands) {
    return total(summands.map(summand -> summand.withValues(Array.of(terms.number(1)))));
  }

  /** The sum of the bag's one column; 0 without a row. */
  public Term total(Array<Summand> summands) {
    return terms.sum(summands.map(this::total));
  }

  private Term total(Summand given) {
    Summand summand = simplify(given);
    Term zero = terms.number(0);
    if (terms.isFalse(summand.condition()) || terms.isZero(summand.value())) {
      return zero;
    }
    Array<Term> variables = summand.variables();
    Array<Term> factors = factors(summand.value());
    for (Term factor : factors.filter(each -> each.dependsOn(variables))) {
      BiFunction<Summand, Term, Term> replaced =
          (rows, value) ->
              total(rows.withValues(Array.of(product(factors.replace(factor, value)))));
      if (factor.is(Kind.ADD)) {
        return terms.sum(factor.operands().map(part -> replaced.apply(summand, part)));
      } else if (factor.is(Kind.IF)) {
        return terms.sum(
            branches(summand, factor).map(branch -> replaced.apply(branch, branch.value())));
      } else if (factor.is(Kind.TOTAL)) {
        Summand inner = terms.open(factor.operand(0));
        return replaced.apply(merge(summand, inner), inner.value());
      }
    }
    Array<Term> conjuncts = TermFactory.conjuncts(summand.condition());
    Array<Term> totals =
        independentParts(variables, conjuncts, factors)
            .map(
                part ->
                    terms.make(
                        Kind.TOTAL,
                        Array.of(terms.close(part.withValues(Array.of(product(part.values())))))));
    Term value = product(factors.reject(each -> each.dependsOn(variables)).appendAll(totals));
    return terms.choose(
        terms.and(conjuncts.reject(each -> each.dependsOn(variables))),
        terms.add(zero, value),
        zero);
  }

  /** The least or greatest value of a bag of one column without NULL; any value if it is empty. */
  public Term extreme(Kind kind, Array<Summand> given) {
    Array<Summand> summands = simplify(given).flatMap(summand -> candidates(kind, summand));
    if (summands.exists(summand -> !summand.isSingle())) {
      return terms.make(kind, summands.map(terms::close).distinct());
    }
    Term best = terms.number(0);
    Term found = terms.truth(false);
    for (Summand next : summands) {
      Term wins =
          kind == Kind.LEAST ? terms.less(next.value(), best) : terms.less(best, next.value());
      best =
          terms.choose(
              terms.or(terms.not(found), terms.and(next.condition(), wins)), next.value(), best);
      found = terms.or(found, next.condition());
    }
    return best;
  }

  private Array<Summand> candidates(Kind kind, Summand summand) {
    Term value = summand.value();
    if (value.is(kind)) {
      return simplify(value.operands().map(inner -> merge(summand, terms.open(inner))))
          .flatMap(each -> candidates(kind, each));
    }
    return value.dependsOn(summand.variables())
        ? Array.of(summand)
        : Array.of(new Summand(Array.empty(), exists(summand), summand.values()));
  }

  private Array<Summand> branches(Summand summand, Term choice) {
    return Array.of(
        where(summand, choice.operand(0)).withValues(Array.of(choice.operand(1))),
        where(summand, terms.not(choice.operand(0))).withValues(Array.of(choice.operand(2))));
  }

  /** The rows of the inner summand, for each row of the outer. */
  public Summand merge(Summand outer, Summand inner) {
    return new Summand(
        outer.variables().appendAll(inner.variables()),
        terms.and(outer.condition(), inner.condition()),
        inner.values());
  }

  private Array<Term> factors(Term value) {
    if (value.is(Kind.ADD) && value.operands().exists(terms::isZero)) {
      return factors(value.operand(terms.isZero(value.operand(0)) ? 1 : 0));
    }
    return value.is(Kind.MULTIPLY) ? value.operands().flatMap(this::factors) : Array.of(value);
  }

  private Term product(Array<Term> factors) {
    return factors.isEmpty() ? terms.number(1) : factors.reduce(terms::multiply);
  }

  /**
   * Groups the variables that a conjunct or a factor connects, each group with its own of those.
   */
  private Array<Summand> independentParts(
      Array<Term> variables, Array<Term> conjuncts, Array<Term> factors) {
    Array<Array<Term>> groups = variables.map(Array::of);
    for (Term link : conjuncts.appendAll(factors)) {
      Array<Term> joined = groups.filter(link::dependsOn).flatMap(group -> group);
      groups =
          joined.isEmpty()
              ? groups
              : groups.reject(link::dependsOn).append(variables.retainAll(joined));
    }
    return groups.map(
        group ->
            new Summand(
                group,
                terms.and(conjuncts.filter(each -> each.dependsOn(group))),
                factors.filter(each -> each.dependsOn(group))));
  }

  private Summand simplify(Summand given) {
    Summand summand = withoutDeterminedVariables(given);
    for (int pass = 0; pass < MOST_PASSES && !terms.isFalse(summand.condition()); pass++) {
      Summand simpler = underOwnCondition(summand);
      if (simpler.equals(summand)) {
        break;
      }
      summand = withoutDeterminedVariables(simpler);
    }
    return summand;
  }

  /** Σ x [x = e ∧ p(x)] is [p(e)], since exactly one x is e. */
  private Summand withoutDeterminedVariables(Summand summand) {
    for (Term equality : TermFactory.conjuncts(summand.condition())) {
      for (int side = 0;
          side < 2 && (equality.is(Kind.SAME) || equality.is(Kind.IS_NULL));
          side++) {
        Array<Term> sides =
            equality.is(Kind.SAME)
                ? equality.operands()
                : equality.operands().append(terms.nullValue());
        Term variable = sides.get(1 - side);
        Term value = sides.get(side);
        if (summand.variables().contains(variable)
            && !value.sharesVariableWith(variable)
            && (value.isIntegral() || !variable.isIntegral())) {
          Rewriting rewriting = new Rewriting(Map.of(variable, value));
          return withoutDeterminedVariables(
              new Summand(
                  summand.variables().remove(variable),
                  rewriting.of(summand.condition()),
                  summand.values().map(rewriting::of)));
        }
      }
    }
    return summand;
  }

  /**
   * Uses each conjunct in the others and in the values: it is true there, and what it equates with
   * a constant or an enclosing query's value is that. A conjunct is rewritten only by facts about
   * smaller terms than its own, so no two can vouch for each other.
   */
  private Summand underOwnCondition(Summand summand) {
    Array<Term> conjuncts = TermFactory.conjuncts(summand.condition());
    Map<Term, Term> facts = new HashMap<>();
    Map<Term, Term> subjects = new HashMap<>();
    for (Term conjunct : conjuncts) {
      Term subject = conjunct.is(Kind.NOT) ? conjunct.operand(0) : conjunct;
      facts.put(subject, terms.truth(!conjunct.is(Kind.NOT)));
      for (int side = 0; side < 2 && conjunct.is(Kind.SAME); side++) {
        Term own = conjunct.operand(side);
        Term other = conjunct.operand(1 - side);
        boolean isSimpler =
            other.isConstant()
                || (own.dependsOn(summand.variables()) && !other.dependsOn(summand.variables()));
        if (isSimpler
            && !own.isConstant()
            && !summand.variables().contains(own)
            && facts.putIfAbsent(own, other) == null) {
          subjects.put(conjunct, own);
        }
      }
    }
    Rewriting rewriting = new Rewriting(facts);
    Array<Term> rewritten =
        conjuncts.map(
            conjunct -> {
              Term subject = subjects.get(conjunct);
              if (subject != null) {
                return terms.with(
                    conjunct,
                    conjunct
                        .operands()
                        .map(side -> side.equals(subject) ? rewriting.inside(side) : side));
              }
              return conjunct.is(Kind.NOT)
                  ? terms.with(conjunct, conjunct.operands().map(rewriting::inside))
                  : rewriting.inside(conjunct);
            });
    return new Summand(
        summand.variables(), terms.and(rewritten), summand.values().map(rewriting::of));
  }

  /** Replaces terms, and brings each summand that holds one to normal form again. */
  private final class Rewriting {
    private final Map<Term, Term> replacements;
    private final Map<Term, Term> done = new HashMap<>();
    private final Map<Term, Boolean> affected = new HashMap<>();

    Rewriting(Map<Term, Term> replacements) {
      this.replacements = replacements;
    }

    Term of(Term term) {
      Term result = replacements.getOrDefault(term, done.get(term));
      if (result == null) {
        result = inside(term);
        done.put(term, result);
      }
      return result;
    }

    Term inside(Term term) {
      if (!term.operands().exists(this::affects)) {
        return term;
      }
      return switch (term.kind()) {
        case EXISTS -> exists(summandsOf(term));
        case TOTAL -> total(summandsOf(term));
        case LEAST, GREATEST -> extreme(term.kind(), summandsOf(term));
        case BAG -> bag(summandsOf(term));
        default -> terms.with(term, term.operands().map(this::of));
      };
    }

    private Array<Summand> summandsOf(Term term) {
      return term.operands()
          .map(terms::open)
          .map(
              each ->
                  new Summand(each.variables(), of(each.condition()), each.values().map(this::of)));
    }

    private boolean affects(Term term) {
      Boolean result = affected.get(term);
      if (result == null) {
        terms.step();
        result = replacements.containsKey(term) || term.operands().exists(this::affects);
        affected.put(term, result);
      }
      return result;
    }
  }
}
