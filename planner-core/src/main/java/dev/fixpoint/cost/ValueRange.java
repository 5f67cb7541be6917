package dev.fixpoint.cost;

import static java.lang.Math.max;
import static java.lang.Math.min;

/** An interval of {@link Positions}, with the histogram that says how values spread over it. */
final class ValueRange {
  static final ValueRange UNKNOWN =
      new ValueRange(Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY, new double[0]);

  /** The guess for a comparison about which nothing is known. */
  static final double UNKNOWN_SHARE = 1 / 3.0;

  final double low;
  final double high;
  private final double[] bounds;

  ValueRange(double low, double high, double[] bounds) {
    this.low = low;
    this.high = high;
    this.bounds = bounds;
  }

  boolean isKnown() {
    return bounds.length > 0;
  }

  boolean contains(double position) {
    return position >= low && position <= high;
  }

  ValueRange within(double from, double to) {
    return from <= low && to >= high ? this : new ValueRange(max(low, from), min(high, to), bounds);
  }

  ValueRange widenedTo(double from, double to) {
    return new ValueRange(min(low, from), max(high, to), bounds);
  }

  /** The share of the values between two positions; at least that of one of so many values. */
  double share(double from, double to, double values) {
    if (from <= low && to >= high) {
      return 1;
    }
    if (from > to || from > high || to < low) {
      return 0;
    }
    double least = 1 / max(values, 1);
    if (!isKnown()) {
      return from == to
          ? least
          : (from > low ? UNKNOWN_SHARE : 1) * (to < high ? UNKNOWN_SHARE : 1);
    }
    double whole = below(Math.nextUp(high)) - below(low);
    return whole <= 0
        ? 1
        : Chances.clamp(
            max(least, (below(Math.nextUp(min(to, high))) - below(max(from, low))) / whole));
  }

  private double below(double position) {
    int first = 0;
    for (int end = bounds.length; first < end; ) {
      int middle = (first + end) >>> 1;
      if (bounds[middle] < position) {
        first = middle + 1;
      } else {
        end = middle;
      }
    }
    if (first == 0 || first == bounds.length) {
      return first == 0 ? 0 : 1;
    }
    return (first - 1 + (position - bounds[first - 1]) / (bounds[first] - bounds[first - 1]))
        / (bounds.length - 1);
  }
}
