package dev.fixpoint.interop.jdbc;

import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;

/**
 * What JDBC leaves open about a kind of database: what its types hold, and which keys it checks.
 */
interface Product {
  static Product named(String productName) {
    return switch (productName) {
      case "PostgreSQL" -> new PostgresProduct();
      case "DuckDB" -> new DuckDbProduct();
      case "SQLite" -> new SqliteProduct();
      case "MariaDB", "MySQL" -> new MariaDbProduct();
      default -> new AnyDatabase();
    };
  }

  /** The driver's list of columns, with what it does not tell put right. */
  Array<ListedColumn> columns(Metadata metadata, ListedTable table) throws SQLException;

  /** A type that holds every value of the column, and compares them as the database does. */
  MappedType typeOf(ListedColumn column);

  /** Whether no query can ever see two rows with one value of the table's primary key. */
  boolean enforces(Metadata metadata, ListedTable table, Array<String> key) throws SQLException;

  /** Where the database looks for a table that is named without a schema, in order. */
  default Array<Place> searchPath(Metadata metadata) throws SQLException {
    return Array.of(metadata.currentPlace());
  }

  /** Whether no transaction is open, on a connection without auto-commit. False if unknown. */
  default boolean isIdle(Connection connection) throws SQLException {
    return false;
  }

  /**
   * Puts the session in UTC, if timestamps depend on that, and gives the statement that undoes it.
   */
  default Option<String> switchToUtc(Connection connection) throws SQLException {
    return Option.none();
  }

  static void execute(Connection connection, String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }
}
