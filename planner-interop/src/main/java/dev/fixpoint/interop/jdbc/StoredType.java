package dev.fixpoint.interop.jdbc;

import dev.fixpoint.catalog.TableColumn;
import java.util.Set;

/**
 * The {@linkplain dev.fixpoint.catalog.TableColumn#handle() handle} of a column that was read
 * through JDBC.
 *
 * @param name the database's name for the column's type
 * @param needsCast whether the column's type in a plan is another one, as {@code smallint} is for
 *     an unsigned byte, so that the database must cast the values before it computes with them
 */
public record StoredType(String name, boolean needsCast, Set<Guarantee> guarantees) {
  /** What the database is known to do for a column, so that SQL for it can be plainer or faster. */
  public enum Guarantee {
    /** Both the column, if it holds text, and the database sort strings by code point. */
    BINARY_COLLATION,
    /** An index finds the rows that have a given value in this column. */
    INDEXED
  }

  public StoredType {
    guarantees = Set.copyOf(guarantees);
  }

  /** Whether a column was read through JDBC, and has a guarantee. */
  public static boolean guarantees(TableColumn column, Guarantee wanted) {
    return column
        .handle()
        .exists(handle -> handle instanceof StoredType type && type.guarantees.contains(wanted));
  }
}
