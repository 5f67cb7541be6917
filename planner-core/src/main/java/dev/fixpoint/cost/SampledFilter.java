package dev.fixpoint.cost;

import static java.lang.Math.max;
import static java.lang.Math.min;

import dev.fixpoint.catalog.TableColumn;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.plan.Relation;
import io.vavr.collection.Array;
import java.util.Arrays;
import java.util.List;
import java.util.TreeMap;

/**
 * Estimates a filter over a table from its sample, which shows what independent columns would hide:
 * how conjuncts correlate, which join keys pass, and that a year's rows have a narrow range of date
 * keys.
 */
final class SampledFilter {
  /** How many sampled rows the estimate from the columns' statistics counts for. */
  private static final double PRIOR_WEIGHT = 2;

  /** Fewer rows than this say nothing about a range. */
  private static final int SIGNIFICANT_ROWS = 8;

  /** A column with more listed values than this is a skewed key, and worth the whole sample. */
  private static final int FEW_VALUES = 100;

  private static final int MAX_EXACT_VALUES = 32;

  private final Relation relation;
  private final TableProfile table;
  private final Estimate input;
  private final Selectivity independent;
  private final SampleScan scan;
  private final double sampledShare;
  private final double share;

  private SampledFilter(
      Array<Expression> conjuncts, Relation relation, TableProfile table, Estimate input) {
    this.relation = relation;
    this.table = table;
    this.input = input;
    this.independent = new Selectivity(conjuncts, input);
    this.scan =
        new SampleScan(
            conjuncts,
            table.sampledRows(),
            column ->
                relation.outputSet().contains(column)
                    ? table.sampled(relation.sourceOf(column))
                    : null);
    double unanswered =
        scan.unanswered.isEmpty() ? 1 : new Selectivity(Array.ofAll(scan.unanswered), input).share;
    double prior = Chances.clamp(independent.share / unanswered);
    double least = 0.5 / max(1, table.rows);
    if (isExact()) {
      sampledShare = max(least, (double) scan.hits() / scan.scanned());
    } else if (independent.isFromOneColumn() && scan.hits() < 10 * SIGNIFICANT_ROWS && prior > 0) {
      sampledShare = prior;
    } else {
      sampledShare =
          (scan.hits() + PRIOR_WEIGHT) / (scan.scanned() + PRIOR_WEIGHT / max(prior, least));
    }
    share = Chances.clamp(sampledShare * unanswered);
  }

  static Estimate of(
      Array<Expression> conjuncts, Relation relation, TableProfile table, Estimate input) {
    SampledFilter filter = new SampledFilter(conjuncts, relation, table, input);
    return input.derive(input.rows() * filter.share, filter::column);
  }

  private boolean isExact() {
    return table.isWhollySampled() && scan.scanned() == table.sampledRows();
  }

  private ColumnEstimate column(Column column) {
    TableColumn source = relation.sourceOf(column);
    SampledColumn values = table.sampled(source);
    if (values == null) {
      return independent.column(column, share);
    }
    ColumnEstimate whole = input.column(column);
    ColumnEstimate estimate;
    if (isExact() && scan.hits() > 0 && scan.hits() <= MAX_EXACT_VALUES) {
      estimate = exactly(values, whole);
    } else {
      ValueRange range =
          Positions.areOrdered(values.type) && whole.rest.range().isKnown()
              ? passingRange(values, whole)
              : ValueRange.UNKNOWN;
      estimate = independent.column(column, share, range);
      if (table.hasKeyRowsFor(source)) {
        estimate = withKeyRows(values, estimate);
      } else if (estimate.listed.size() > 0
          && (estimate.listed.size() > FEW_VALUES || scan.hits() >= SIGNIFICANT_ROWS)) {
        estimate = reweighted(values, whole, estimate);
      }
    }
    return estimate.withOrigins(whole.originsOf(input.rows(), share));
  }

  private ColumnEstimate exactly(SampledColumn values, ColumnEstimate whole) {
    TreeMap<Double, Double> shares = new TreeMap<>();
    scan.passed().stream()
        .filter(row -> values.codes[row] != SampledColumn.NULL)
        .forEach(
            row ->
                shares.merge(values.positions[values.codes[row]], 1.0 / scan.hits(), Double::sum));
    ListedValues listed = ListedValues.of(shares);
    double others = max(0, whole.distinct() - listed.size());
    return new ColumnEstimate(
        1 - listed.total < 1e-9 ? 0 : 1 - listed.total,
        listed,
        new ColumnEstimate.Rest(0, others, whole.rest.range(), true),
        List.of(),
        Chances.MAX_ROWS);
  }

  /** Lists the keys that other tables refer to most, each as present or absent. */
  private ColumnEstimate withKeyRows(SampledColumn values, ColumnEstimate estimate) {
    double rows = max(1, input.rows() * sampledShare);
    double[] keys = new double[values.keyRows.length];
    double[] shares = new double[keys.length];
    int count = 0;
    for (int i = 0; i < keys.length && !scan.isExhausted(); i++) {
      int row = values.keyRows[i];
      keys[count] = values.positions[values.codes[row]];
      shares[count] = scan.passes(row) ? 1 / rows : 0;
      count += count > 0 && keys[count - 1] == keys[count] ? 0 : 1;
    }
    ListedValues listed = ListedValues.of(Arrays.copyOf(keys, count), Arrays.copyOf(shares, count));
    if (listed.total > 1 || estimate.listed.size() > 0) {
      return estimate;
    }
    ColumnEstimate.Rest rest = estimate.rest;
    return new ColumnEstimate(
        0,
        listed,
        new ColumnEstimate.Rest(
            rest.distinct() * (1 - listed.total),
            max(1, rest.domain() - listed.size()),
            rest.range(),
            rest.isCounted()),
        List.of(),
        input.rows() * share);
  }

  /**
   * Gives each listed value the pass rate of its own sampled rows, shrunk towards that of all
   * listed values.
   */
  private ColumnEstimate reweighted(
      SampledColumn values, ColumnEstimate whole, ColumnEstimate estimate) {
    ListedValues listed = estimate.listed;
    if (listed.size() > FEW_VALUES) {
      scan.finish();
    }
    int[] seen = new int[whole.listed.size()];
    int[] passed = new int[seen.length];
    int passedNulls = 0;
    for (int row = 0; row < scan.scanned(); row++) {
      int common = values.commonIndexAt(row);
      if (common >= 0) {
        seen[common]++;
      }
    }
    for (int row = scan.passed().nextSetBit(0); row >= 0; row = scan.passed().nextSetBit(row + 1)) {
      int common = values.commonIndexAt(row);
      if (common >= 0) {
        passed[common]++;
      }
      passedNulls += values.codes[row] == SampledColumn.NULL ? 1 : 0;
    }
    int[] commonOf = new int[listed.size()];
    double allSeen = 0;
    double allPassed = 0;
    for (int i = 0; i < commonOf.length; i++) {
      commonOf[i] = listed.keys == whole.listed.keys ? i : whole.listed.indexOf(listed.keys[i]);
      allSeen += commonOf[i] < 0 ? 0 : seen[commonOf[i]];
      allPassed += commonOf[i] < 0 ? 0 : passed[commonOf[i]];
    }
    double overall = (scan.hits() + PRIOR_WEIGHT) / (scan.scanned() + PRIOR_WEIGHT / sampledShare);
    double ofListed = (allPassed + PRIOR_WEIGHT) / (allSeen + PRIOR_WEIGHT / overall);
    double[] shares = new double[listed.size()];
    double weight = isExact() ? 1e-9 : PRIOR_WEIGHT;
    for (int i = 0; i < shares.length; i++) {
      int common = commonOf[i];
      shares[i] =
          common < 0
              ? whole.shareOf(listed.keys[i])
              : whole.listed.shares[common]
                  * (passed[common] + weight * ofListed)
                  / (seen[common] + weight)
                  / overall;
    }
    double nulls =
        estimate.nulls == 0
            ? 0
            : (passedNulls + PRIOR_WEIGHT * estimate.nulls) / (scan.hits() + PRIOR_WEIGHT);
    double ofRest =
        (scan.hits() - allPassed - passedNulls + PRIOR_WEIGHT * estimate.restShare())
            / (scan.hits() + PRIOR_WEIGHT);
    ListedValues weighted = new ListedValues(listed.keys, shares, listed.presence);
    double total = weighted.total + nulls + (estimate.restShare() > 0 ? ofRest : 0);
    return total <= 0
        ? estimate
        : new ColumnEstimate(
            nulls / total,
            weighted.scaled(1 / total),
            estimate.rest,
            List.of(),
            input.rows() * share);
  }

  /**
   * Where the column's values lie in the rows that pass; unknown unless that is far narrower than
   * its range.
   */
  private ValueRange passingRange(SampledColumn values, ColumnEstimate whole) {
    ValueRange range = ValueRange.UNKNOWN;
    for (SampleScan.CodeRange filtered : scan.ranges) {
      if (filtered.column() != values
          && filtered.from() >= 0
          && filtered.to() - filtered.from() < filtered.column().distinctValues()) {
        range =
            table.trend(filtered.column(), values).narrow(range, filtered.from(), filtered.to());
      }
    }
    if (scan.hits() >= SIGNIFICANT_ROWS) {
      int least = Integer.MAX_VALUE;
      int most = SampledColumn.NULL;
      for (int row = scan.passed().nextSetBit(0);
          row >= 0;
          row = scan.passed().nextSetBit(row + 1)) {
        if (values.codes[row] != SampledColumn.NULL) {
          least = min(least, values.codes[row]);
          most = max(most, values.codes[row]);
        }
      }
      if (most >= least) {
        double margin = (values.positions[most] - values.positions[least]) / scan.hits();
        range = range.within(values.positions[least] - margin, values.positions[most] + margin);
      }
    }
    return whole.shareWithin(range.low, range.high) < 0.5 * (1 - whole.nulls)
        ? range
        : ValueRange.UNKNOWN;
  }
}
