package dev.fixpoint.catalog;

import io.vavr.collection.Array;
import io.vavr.control.Option;

/** Decides who may read what. It is asked during analysis, so before anything is optimized away. */
@FunctionalInterface
public interface AccessControl {
  AccessControl ALLOW_ALL = access -> true;

  /**
   * A query's use of one table or view.
   *
   * @param user who runs the query
   * @param view the view whose definition uses the table, in whose name it is then read
   * @param columns the columns used anywhere in the query or view, in the table's order; none for a
   *     bare {@code count(*)}
   */
  record Access(String user, Option<TableName> view, TableName table, Array<String> columns) {}

  /**
   * False is a denial. It is also asked, about one column or none, before a message names a column
   * or table, so not every call is a use to be audited.
   */
  boolean allows(Access access);
}
