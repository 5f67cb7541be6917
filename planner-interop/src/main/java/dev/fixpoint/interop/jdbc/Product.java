package dev.fixpoint.interop.jdbc;

import io.vavr.collection.Array;
import java.sql.SQLException;

/**
 * What JDBC leaves open about a kind of database: what its types hold, and which keys it checks.
 */
interface Product {
  static Product named(String productName) {
    return switch (productName) {
      case "PostgreSQL" -> new Postgres();
      case "DuckDB" -> new DuckDb();
      default -> new AnyDatabase();
    };
  }

  /** The driver's list of columns, with what it does not tell put right. */
  Array<ListedColumn> columns(Metadata metadata, ListedTable table) throws SQLException;

  /** A type that holds every value of the column, and compares them as the database does. */
  MappedType typeOf(ListedColumn column);

  /** Whether no query can ever see two rows with one value of the table's primary key. */
  boolean enforces(Metadata metadata, ListedTable table, Array<String> key) throws SQLException;
}
