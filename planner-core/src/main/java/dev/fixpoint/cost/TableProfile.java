package dev.fixpoint.cost;

import static java.lang.Math.max;
import static java.lang.Math.min;

import dev.fixpoint.catalog.TableColumn;
import dev.fixpoint.statistics.ColumnStatistics;
import dev.fixpoint.statistics.RowSample;
import dev.fixpoint.statistics.TableStatistics;
import dev.fixpoint.type.DataType;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * A table's statistics in the form that estimating needs, derived for each column on first use.
 * Figures that are absurd are clamped here. It is safe to share between threads.
 */
final class TableProfile {
  private static final int MAX_REMEMBERED_COMBINATIONS = 1024;
  private static final int MAX_REMEMBERED_TRENDS = 128;

  final double rows;
  private final Map<String, ColumnStatistics> described;
  private final RowSample sample;
  private final Map<String, ColumnEstimate> columns = new ConcurrentHashMap<>();
  private final Map<String, Option<SampledColumn>> sampled = new ConcurrentHashMap<>();
  private final Map<List<String>, Double> combinations = new ConcurrentHashMap<>();
  private final Map<List<SampledColumn>, Trend> trends = new ConcurrentHashMap<>();

  TableProfile(TableStatistics statistics) {
    this.rows = Chances.rows((double) statistics.rows());
    this.described = statistics.columns();
    this.sample = statistics.sample().getOrElse(RowSample.of(Array.empty(), Array.empty()));
  }

  /** The number of uniformly sampled rows. The key rows follow those in a {@link SampledColumn}. */
  int sampledRows() {
    return sample.rows().size();
  }

  boolean isWhollySampled() {
    return sampledRows() >= rows;
  }

  boolean hasKeyRowsFor(TableColumn column) {
    return sample.keyColumn().contains(column.name()) && !sample.keyRows().isEmpty();
  }

  /** Null if the sample lacks the column, or holds values of another type. */
  @Nullable SampledColumn sampled(TableColumn column) {
    SampledColumn found =
        sampled
            .computeIfAbsent(
                column.name(), name -> SampledColumn.of(sample, column, column(column).listed))
            .getOrNull();
    return found != null && found.type.kind() == column.type().kind() ? found : null;
  }

  /** The column in the whole table, without an origin. */
  ColumnEstimate column(TableColumn column) {
    return columns.computeIfAbsent(column.name(), name -> estimate(column));
  }

  private ColumnEstimate estimate(TableColumn column) {
    ColumnStatistics figures = described.getOrDefault(column.name(), ColumnStatistics.UNKNOWN);
    double nulls = Chances.clamp(figures.nulls().getOrElse(0L) / max(1, rows));
    TreeMap<Double, Double> common = new TreeMap<>();
    for (ColumnStatistics.CommonValue value : figures.commonValues()) {
      if (SampledColumn.isValueOf(value.value(), column.type())) {
        common.merge(
            Positions.of(value.value()), Chances.clamp(value.rows() / max(1, rows)), Double::sum);
      }
    }
    ListedValues listed = ListedValues.of(common);
    listed = listed.total > 1 - nulls ? listed.scaled((1 - nulls) / listed.total) : listed;
    double unlistedRows = rows * max(0, 1 - nulls - listed.total);
    double unlisted =
        figures.distinctValues().isEmpty()
            ? unlistedRows
            : min(unlistedRows, (double) figures.distinctValues().get() - listed.size());
    unlisted = unlistedRows < 0.5 ? 0 : max(1, unlisted);
    return new ColumnEstimate(
        nulls,
        listed,
        new ColumnEstimate.Rest(
            unlisted,
            unlisted,
            range(figures, column.type()),
            figures.distinctValues().isDefined()),
        List.of(),
        Chances.MAX_ROWS);
  }

  private static ValueRange range(ColumnStatistics figures, DataType type) {
    double[] ends = positions(figures.range(), type);
    double[] bounds = positions(figures.histogram(), type);
    if (bounds.length < 2) {
      return ends.length < 2 ? ValueRange.UNKNOWN : new ValueRange(ends[0], ends[1], ends);
    }
    return ends.length < 2
        ? new ValueRange(bounds[0], bounds[bounds.length - 1], bounds)
        : new ValueRange(min(ends[0], bounds[0]), max(ends[1], bounds[bounds.length - 1]), bounds);
  }

  private static double[] positions(Array<Object> values, DataType type) {
    return values
        .filter(value -> Positions.areOrdered(type) && SampledColumn.isValueOf(value, type))
        .toJavaStream()
        .mapToDouble(Positions::of)
        .sorted()
        .toArray();
  }

  /** How one sampled column rises with another. */
  Trend trend(SampledColumn leading, SampledColumn following) {
    List<SampledColumn> pair = List.of(leading, following);
    Trend known = trends.get(pair);
    if (known == null) {
      known = new Trend(leading, following, sampledRows());
      if (trends.size() < MAX_REMEMBERED_TRENDS) {
        trends.put(pair, known);
      }
    }
    return known;
  }

  /** How many combinations of values some columns have in the whole table. */
  double combinations(List<TableColumn> together) {
    List<String> names = new ArrayList<>(together.size());
    together.forEach(column -> names.add(column.name()));
    Double known = combinations.get(names);
    if (known == null) {
      known = countCombinations(together);
      if (combinations.size() < MAX_REMEMBERED_COMBINATIONS) {
        combinations.put(names, known);
      }
    }
    return known;
  }

  private double countCombinations(List<TableColumn> together) {
    double least = 1;
    double most = 1;
    List<SampledColumn> inSample = new ArrayList<>();
    for (TableColumn column : together) {
      least = max(least, column(column).groups());
      most = min(rows, most * column(column).groups());
      SampledColumn values = sampled(column);
      if (values != null) {
        inSample.add(values);
      }
    }
    return max(
        least,
        inSample.size() < together.size() || sampledRows() < 2
            ? most
            : min(most, extrapolate(inSample)));
  }

  /** Chao and Lin's estimator, from the combinations that the sample has once and twice. */
  private double extrapolate(List<SampledColumn> together) {
    Map<Long, Integer> counts = new HashMap<>();
    for (int row = 0; row < sampledRows(); row++) {
      long hash = 0;
      for (SampledColumn column : together) {
        hash = hash * 1_000_003 + column.codes[row];
      }
      counts.merge(hash, 1, Integer::sum);
    }
    double once = Collections.frequency(counts.values(), 1);
    double twice = Collections.frequency(counts.values(), 2);
    double sampledShare = sampledRows() / rows;
    return once == 0 || sampledShare >= 1
        ? counts.size()
        : counts.size() + once * once / (2 * twice + once * sampledShare / (1 - sampledShare));
  }
}
