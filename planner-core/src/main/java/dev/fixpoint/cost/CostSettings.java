package dev.fixpoint.cost;

import dev.fixpoint.catalog.StatisticsSource;
import dev.fixpoint.catalog.Table;
import dev.fixpoint.statistics.TableStatistics;
import java.util.Collections;
import java.util.Map;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/** Where estimates and costs come from. It is immutable, and safe to share between threads. */
public final class CostSettings {
  public static final CostSettings DEFAULT =
      new CostSettings(StatisticsSource.NONE, RowEstimator.BUILT_IN, CostModel.DEFAULT);

  private final StatisticsSource statistics;
  private final RowEstimator estimator;
  private final CostModel model;

  /**
   * Indexing a table's statistics takes far longer than planning, so the index lives as long as
   * they do.
   */
  private final Map<TableStatistics, TableProfile> profiles =
      Collections.synchronizedMap(new WeakHashMap<>());

  private CostSettings(StatisticsSource statistics, RowEstimator estimator, CostModel model) {
    this.statistics = statistics;
    this.estimator = estimator;
    this.model = model;
  }

  public CostSettings withStatistics(StatisticsSource source) {
    return new CostSettings(source, estimator, model);
  }

  public CostSettings withEstimator(RowEstimator replacement) {
    return new CostSettings(statistics, replacement, model);
  }

  public CostSettings withModel(CostModel replacement) {
    return new CostSettings(statistics, estimator, replacement);
  }

  public RowEstimator estimator() {
    return estimator;
  }

  public CostModel model() {
    return model;
  }

  /** Null if the table has no statistics. */
  @Nullable TableProfile profileOf(Table table) {
    TableStatistics found = statistics.statisticsOf(table).orElse(table::statistics).getOrNull();
    return found == null ? null : profiles.computeIfAbsent(found, TableProfile::new);
  }
}
