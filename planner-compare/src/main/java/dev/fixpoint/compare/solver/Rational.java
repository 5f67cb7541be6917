package dev.fixpoint.compare.solver;

import java.math.BigDecimal;
import java.math.BigInteger;

/** An exact fraction in lowest terms, with a positive denominator. */
record Rational(BigInteger numerator, BigInteger denominator) implements Comparable<Rational> {
  static final Rational ZERO = of(0);
  static final Rational ONE = of(1);

  static Rational of(long value) {
    return new Rational(BigInteger.valueOf(value), BigInteger.ONE);
  }

  static Rational of(BigDecimal value) {
    return value.scale() <= 0
        ? new Rational(value.toBigInteger(), BigInteger.ONE)
        : reduced(value.unscaledValue(), BigInteger.TEN.pow(value.scale()));
  }

  private static Rational reduced(BigInteger numerator, BigInteger denominator) {
    if (denominator.equals(BigInteger.ONE)) {
      return new Rational(numerator, denominator);
    }
    BigInteger divisor =
        numerator.gcd(denominator).multiply(BigInteger.valueOf(denominator.signum()));
    return new Rational(numerator.divide(divisor), denominator.divide(divisor));
  }

  Rational plus(Rational other) {
    return other.signum() == 0
        ? this
        : reduced(
            numerator.multiply(other.denominator).add(other.numerator.multiply(denominator)),
            denominator.multiply(other.denominator));
  }

  Rational times(Rational other) {
    return signum() == 0
        ? this
        : reduced(numerator.multiply(other.numerator), denominator.multiply(other.denominator));
  }

  Rational negated() {
    return new Rational(numerator.negate(), denominator);
  }

  Rational inverse() {
    return reduced(denominator, numerator);
  }

  Rational floor() {
    return new Rational(
        numerator.subtract(numerator.mod(denominator)).divide(denominator), BigInteger.ONE);
  }

  /** The greatest fraction of which both are whole multiples. */
  Rational commonMeasure(Rational other) {
    return reduced(
        numerator.multiply(other.denominator).gcd(other.numerator.multiply(denominator)),
        denominator.multiply(other.denominator));
  }

  int signum() {
    return numerator.signum();
  }

  @Override
  public int compareTo(Rational other) {
    return denominator.equals(other.denominator)
        ? numerator.compareTo(other.numerator)
        : numerator.multiply(other.denominator).compareTo(other.numerator.multiply(denominator));
  }
}
