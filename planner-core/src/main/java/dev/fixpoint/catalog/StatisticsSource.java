package dev.fixpoint.catalog;

import dev.fixpoint.statistics.TableStatistics;
import io.vavr.control.Option;

/**
 * Statistics that are kept apart from a catalog, as in a file. They take the place of a table's
 * own. A source that is shared between threads must be safe for that.
 */
@FunctionalInterface
public interface StatisticsSource {
  StatisticsSource NONE = table -> Option.none();

  /** Planning is faster if this gives the same object for a table each time. */
  Option<TableStatistics> statisticsOf(Table table);
}
