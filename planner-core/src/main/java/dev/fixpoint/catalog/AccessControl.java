package dev.fixpoint.catalog;

import io.vavr.collection.Array;
import io.vavr.control.Option;

/**
 * Decides who may read and write what. It is asked during analysis, so before anything is optimized
 * away.
 */
@FunctionalInterface
public interface AccessControl {
  AccessControl ALLOW_ALL = access -> true;

  /** What a statement does with a table or view. */
  enum Kind {
    READ,
    /** Adds rows. The columns are those that the statement itself gives a value. */
    INSERT,
    /** Changes rows. The columns are those that the statement assigns. */
    UPDATE,
    /** Removes rows, as DELETE and INSERT OVERWRITE do. */
    DELETE,
    CREATE,
    /** Changes its definition, as schema evolution does by adding the columns. */
    ALTER,
    /** Removes it, as CREATE OR REPLACE does. */
    DROP,
    /** INSERT OVERWRITE DIRECTORY. The table's name is the path, without a catalog or schema. */
    EXPORT
  }

  /**
   * One kind of use that a statement makes of one table or view.
   *
   * @param user who runs the query
   * @param view the view whose definition uses the table, in whose name it is then read
   * @param columns the columns used anywhere in the query or view, in the table's order; none for a
   *     bare {@code count(*)}
   */
  record Access(
      String user, Option<TableName> view, TableName table, Array<String> columns, Kind kind) {
    /** A read. */
    public Access(String user, Option<TableName> view, TableName table, Array<String> columns) {
      this(user, view, table, columns, Kind.READ);
    }
  }

  /**
   * False is a denial. It is also asked, about one column or none, before a message names a column
   * or table, so not every call is a use to be audited.
   */
  boolean allows(Access access);

  /**
   * The row filter and column masks of a table or view, for the user who runs the statement. They
   * apply wherever the statement reads or writes it, through views too.
   */
  default Policy policyFor(String user, TableName table) {
    return Policy.NONE;
  }
}
