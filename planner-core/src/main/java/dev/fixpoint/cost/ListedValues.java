package dev.fixpoint.cost;

import static java.lang.Math.max;

import java.util.Arrays;
import java.util.SortedMap;

/** The values of a column that are estimated one by one. The arrays are never changed. */
final class ListedValues {
  static final ListedValues NONE = new ListedValues(new double[0], new double[0], new double[0]);

  /** Ascending {@link Positions}. */
  final double[] keys;

  /** The share of all rows that each value has. It is 0 for a value known to be absent. */
  final double[] shares;

  /** The probability that each value occurs at all. */
  final double[] presence;

  final double total;

  ListedValues(double[] keys, double[] shares, double[] presence) {
    this.keys = keys;
    this.shares = shares;
    this.presence = presence;
    double sum = 0;
    for (double share : shares) {
      sum += share;
    }
    this.total = sum;
  }

  /** Values of which each occurs if its share is not 0. */
  static ListedValues of(double[] keys, double[] shares) {
    double[] presence = new double[keys.length];
    for (int i = 0; i < presence.length; i++) {
      presence[i] = shares[i] > 0 ? 1 : 0;
    }
    return new ListedValues(keys, shares, presence);
  }

  /** Values from their positions and shares. */
  static ListedValues of(SortedMap<Double, Double> shares) {
    return of(
        shares.keySet().stream().mapToDouble(key -> key).toArray(),
        shares.values().stream().mapToDouble(share -> share).toArray());
  }

  int size() {
    return keys.length;
  }

  /** Negative if the value is not listed. */
  int indexOf(double key) {
    return Arrays.binarySearch(keys, key);
  }

  /** The index of the first value that is not below a position. */
  int firstFrom(double position) {
    int index = indexOf(position);
    return index < 0 ? -index - 1 : index;
  }

  /** The index after the last value that is not above a position. */
  int endAt(double position) {
    int index = indexOf(position);
    return index < 0 ? -index - 1 : index + 1;
  }

  ListedValues within(double from, double to) {
    int first = firstFrom(from);
    int end = max(first, endAt(to));
    return end - first == size()
        ? this
        : new ListedValues(
            Arrays.copyOfRange(keys, first, end),
            Arrays.copyOfRange(shares, first, end),
            Arrays.copyOfRange(presence, first, end));
  }

  ListedValues scaled(double factor) {
    if (factor == 1 || size() == 0) {
      return this;
    }
    double[] scaled = new double[size()];
    Arrays.setAll(scaled, i -> shares[i] * factor);
    return new ListedValues(keys, scaled, presence);
  }
}
