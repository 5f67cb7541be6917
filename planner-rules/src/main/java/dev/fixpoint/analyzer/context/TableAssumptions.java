package dev.fixpoint.analyzer.context;

import dev.fixpoint.catalog.TableName;

/**
 * Hears what a statement needs and no catalog has. The analyzer runs again for as long as that
 * gives it more, so a request needs no answer.
 */
public interface TableAssumptions {
  void requestTable(TableName table);

  /** A request is a guess if another table in scope could have the column just as well. */
  void requestColumn(TableName table, String column, boolean isGuess);

  void requestPartitionColumn(TableName table, String column);

  /** Grants the requests so far, and says whether that has changed anything. */
  boolean grant();
}
