package dev.fixpoint.catalog;

import dev.fixpoint.limit.Deadline;

/**
 * All that a query says when it names a table.
 *
 * @param name completed from the current catalog and schema; its namespace has any number of parts
 * @param caller the query's context
 */
public record TableRequest(
    TableName name, boolean caseSensitive, ReadOptions read, Caller caller, Deadline deadline) {
  /** A plain request from nobody in particular. */
  public static TableRequest of(TableName name) {
    return new TableRequest(name, false, ReadOptions.NONE, Caller.NONE, Deadline.NONE);
  }
}
