package dev.fixpoint.compare.solver;

import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** A constant plus multiples of numbered unknowns. No coefficient is zero. */
record LinearSum(SortedMap<Integer, Rational> coefficients, Rational constant) {
  static LinearSum of(Rational constant) {
    return new LinearSum(new TreeMap<>(), constant);
  }

  static LinearSum unknown(int number) {
    return new LinearSum(new TreeMap<>(Map.of(number, Rational.ONE)), Rational.ZERO);
  }

  /** This plus a multiple of another. */
  LinearSum plus(Rational factor, LinearSum other) {
    SortedMap<Integer, Rational> sum = new TreeMap<>(coefficients);
    other.coefficients.forEach(
        (unknown, coefficient) -> sum.merge(unknown, coefficient.times(factor), Rational::plus));
    sum.values().removeIf(coefficient -> coefficient.signum() == 0);
    return new LinearSum(sum, constant.plus(other.constant.times(factor)));
  }

  LinearSum minus(LinearSum other) {
    return plus(Rational.ONE.negated(), other);
  }

  LinearSum times(Rational factor) {
    return of(Rational.ZERO).plus(factor, this);
  }

  LinearSum withoutConstant() {
    return new LinearSum(coefficients, Rational.ZERO);
  }

  Rational coefficientOf(int unknown) {
    return coefficients.getOrDefault(unknown, Rational.ZERO);
  }
}
