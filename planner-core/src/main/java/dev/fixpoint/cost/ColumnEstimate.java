package dev.fixpoint.cost;

import static java.lang.Math.max;
import static java.lang.Math.min;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The estimated distribution of one column: its NULLs, its listed values, and a rest that is taken
 * to be uniform. The shares of these three add up to 1.
 */
final class ColumnEstimate {
  /** The guess for an equality with a column whose distinct values are unknown. */
  private static final double UNKNOWN_EQUALITY = 0.05;

  final double nulls;
  final ListedValues listed;
  final Rest rest;
  final List<Origin> origins;

  /**
   * The fewest rows that the listed values have been thinned to. A rare one may not have survived.
   */
  private final double exposure;

  private double distinct = -1;

  /**
   * The values that are not listed.
   *
   * @param distinct how many of them occur
   * @param domain how many might. A filter on another column removes values, but leaves the domain.
   * @param isCounted whether these figures come from statistics
   */
  record Rest(double distinct, double domain, ValueRange range, boolean isCounted) {
    Rest withDistinct(double count) {
      return new Rest(count, domain, range, isCounted);
    }

    double share(double from, double to) {
      return range.share(from, to, domain);
    }
  }

  ColumnEstimate(
      double nulls, ListedValues listed, Rest rest, List<Origin> origins, double exposure) {
    this.nulls = Chances.clamp(nulls);
    this.listed = listed;
    this.rest = rest;
    this.origins = origins;
    this.exposure = exposure;
  }

  /** A column about which nothing is known but that it has so many rows. */
  static ColumnEstimate unknown(double rows) {
    return new ColumnEstimate(
        0, ListedValues.NONE, new Rest(rows, rows, ValueRange.UNKNOWN, false), List.of(), rows);
  }

  static ColumnEstimate uniform(double distinct, double nulls, List<Origin> origins) {
    return new ColumnEstimate(
        nulls,
        ListedValues.NONE,
        new Rest(distinct, distinct, ValueRange.UNKNOWN, true),
        origins,
        Chances.MAX_ROWS);
  }

  static ColumnEstimate constant(@Nullable Object value) {
    return value == null
        ? uniform(0, 1, List.of())
        : new ColumnEstimate(
            0,
            ListedValues.of(new double[] {Positions.of(value)}, new double[] {1}),
            new Rest(0, 0, ValueRange.UNKNOWN, true),
            List.of(),
            Chances.MAX_ROWS);
  }

  double restShare() {
    return rest.distinct() <= 0 ? 0 : Chances.clamp(1 - nulls - listed.total);
  }

  /** The probability that the listed value at an index occurs. */
  double presence(int index) {
    return min(listed.presence[index], listed.shares[index] * exposure);
  }

  /** The distinct values other than NULL. */
  double distinct() {
    if (distinct < 0) {
      double sum = rest.distinct();
      for (int i = 0; i < listed.size(); i++) {
        sum += presence(i);
      }
      distinct = sum;
    }
    return distinct;
  }

  /** The groups that the column forms, NULL's included. */
  double groups() {
    return max(1, distinct() + (nulls > 0 ? 1 : 0));
  }

  double shareOf(double position) {
    int index = listed.indexOf(position);
    if (index >= 0) {
      return listed.shares[index];
    }
    if (!rest.isCounted()) {
      return max(UNKNOWN_EQUALITY, 1 / max(1, rest.domain())) * restShare();
    }
    return rest.range().contains(position) ? restShare() / max(1, rest.distinct()) : 0;
  }

  double shareWithin(double from, double to) {
    double share = restShare() * rest.share(from, to);
    for (int i = listed.firstFrom(from), end = listed.endAt(to); i < end; i++) {
      share += listed.shares[i];
    }
    return Chances.clamp(share);
  }

  /** The column in those of so many rows where it lies between two positions. */
  ColumnEstimate within(double from, double to, double rows) {
    double kept = shareWithin(from, to);
    if (kept >= 1 && nulls == 0 && from <= rest.range().low && to >= rest.range().high) {
      return this;
    }
    double part = rest.share(from, to);
    return new ColumnEstimate(
        0,
        listed.within(from, to).scaled(kept <= 0 ? 0 : 1 / kept),
        new Rest(
            rest.distinct() * part,
            rest.domain() * part,
            rest.range().within(from, to),
            rest.isCounted()),
        originsOf(rows, kept),
        exposure * kept);
  }

  /** The column in those of so many rows where it has one of these ascending positions. */
  ColumnEstimate among(double[] positions, double rows) {
    double[] shares = new double[positions.length];
    Arrays.setAll(shares, i -> shareOf(positions[i]));
    ListedValues values = ListedValues.of(positions, shares);
    return new ColumnEstimate(
        0,
        values.scaled(values.total <= 0 ? 0 : 1 / values.total),
        new Rest(0, rest.domain() + max(0, listed.size() - positions.length), rest.range(), true),
        originsOf(rows, Chances.clamp(values.total)),
        Chances.MAX_ROWS);
  }

  /** The column after each of so many rows was kept with a probability, whatever its value. */
  ColumnEstimate thinned(double rows, double kept) {
    return kept >= 1
        ? this
        : new ColumnEstimate(
            nulls,
            listed,
            rest.withDistinct(Chances.surviving(rest.distinct(), rows * restShare(), kept)),
            originsOf(rows, kept),
            min(exposure, rows * kept));
  }

  /** The column after an outer join has added a share of NULLs. */
  ColumnEstimate padded(double share) {
    return withNulls(share + (1 - share) * nulls);
  }

  ColumnEstimate withNulls(double share) {
    double factor = nulls >= 1 ? 0 : (1 - share) / (1 - nulls);
    return share == nulls
        ? this
        : new ColumnEstimate(
            share,
            listed.scaled(factor),
            rest,
            origins,
            factor <= 0 ? exposure : exposure / factor);
  }

  ColumnEstimate withOrigins(List<Origin> replacements) {
    return new ColumnEstimate(nulls, listed, rest, replacements, exposure);
  }

  /**
   * The column as a key of a grouping. Grouping flattens skew: a value with r rows gets r^e groups,
   * where e runs from 0 for a sole key to 1 for keys that are unique together.
   */
  ColumnEstimate grouped(double rows, double groups) {
    double values = groups();
    double exponent =
        rows <= values * 1.001
            ? 1
            : Chances.clamp(Math.log(max(1, groups / values)) / Math.log(rows / values));
    double[] shares = new double[listed.size()];
    double[] presence = new double[listed.size()];
    double ofNulls = flattened(nulls > 0 ? 1 : 0, nulls * rows, exponent);
    double total = ofNulls + flattened(rest.distinct(), restShare() * rows, exponent);
    for (int i = 0; i < shares.length; i++) {
      presence[i] = presence(i);
      shares[i] = flattened(presence[i], listed.shares[i] * rows, exponent);
      total += shares[i];
    }
    double scale = total <= 0 ? 0 : 1 / total;
    List<Origin> remaining = new ArrayList<>(origins.size());
    origins.forEach(origin -> remaining.add(origin.withRows(min(origin.rows(), groups))));
    return new ColumnEstimate(
        ofNulls * scale,
        new ListedValues(listed.keys, shares, presence).scaled(scale),
        rest,
        remaining,
        Chances.MAX_ROWS);
  }

  private static double flattened(double values, double rows, double exponent) {
    return exponent == 0 || rows <= values || values <= 0
        ? values
        : values * Math.pow(rows / values, exponent);
  }

  /** The origins after each of so many rows was kept with a probability. */
  List<Origin> originsOf(double rows, double kept) {
    if (kept >= 1 || origins.isEmpty()) {
      return origins;
    }
    List<Origin> remaining = new ArrayList<>(origins.size());
    for (Origin origin : origins) {
      remaining.add(origin.withRows(Chances.surviving(origin.rows(), rows, kept)));
    }
    return remaining;
  }
}
