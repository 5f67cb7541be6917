package dev.fixpoint.cost;

import static java.lang.Math.min;

/** The probability arithmetic that estimates share. */
final class Chances {
  /** No estimate is larger, so that products and sums of estimates stay finite. */
  static final double MAX_ROWS = 1e100;

  private Chances() {}

  /** A probability from any number, NaN included. */
  static double clamp(double chance) {
    return chance > 0 ? min(chance, 1) : 0;
  }

  /** A number of rows from any number, NaN included. */
  static double rows(double rows) {
    return rows > 0 ? min(rows, MAX_ROWS) : 0;
  }

  /** How many of the distinct values in some rows remain if each row is kept with a probability. */
  static double surviving(double distinct, double rows, double kept) {
    if (kept >= 1 || distinct <= 0) {
      return distinct;
    }
    return rows <= distinct
        ? distinct * kept
        : distinct * -Math.expm1(Math.log1p(-kept) * rows / distinct);
  }

  /** How many distinct values are seen in so many draws from equally likely ones. */
  static double seen(double values, double draws) {
    return values <= 0 ? 0 : values * -Math.expm1(-draws / values);
  }
}
