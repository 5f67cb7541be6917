package dev.fixpoint.compare.logic;

import io.vavr.collection.Array;

/**
 * A bag that has one row of the values for each assignment of the variables that meets the
 * condition. A query is a sum of these.
 *
 * <pre>SELECT name FROM dept WHERE id &gt; 7      Σ x [dept(x) ∧ x &gt; 7] (name(x))</pre>
 */
public record Summand(Array<Term> variables, Term condition, Array<Term> values) {
  public Summand withCondition(Term replacement) {
    return new Summand(variables, replacement, values);
  }

  public Summand withValues(Array<Term> replacements) {
    return new Summand(variables, condition, replacements);
  }

  /** The only value. */
  public Term value() {
    return values.single();
  }

  /** Whether its form shows that it has at most one row. */
  public boolean isSingle() {
    return variables.isEmpty();
  }
}
