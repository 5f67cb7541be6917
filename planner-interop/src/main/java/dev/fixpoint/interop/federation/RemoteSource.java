package dev.fixpoint.interop.federation;

import dev.fixpoint.catalog.Table;
import dev.fixpoint.catalog.TableName;
import dev.fixpoint.interop.jdbc.JdbcCatalog;
import dev.fixpoint.interop.sql.SqlDialect;
import dev.fixpoint.limit.Deadline;
import dev.fixpoint.type.DataType;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An engine that holds some tables, and runs SQL over them. */
public interface RemoteSource {
  /**
   * A DuckDB or PostgreSQL database in its own dialect; none for a product that has no built-in
   * one.
   */
  static Option<RemoteSource> of(JdbcCatalog database) {
    return switch (database.productName()) {
      case "DuckDB" -> Option.some(of(database, SqlDialect.duckdb()));
      case "PostgreSQL" -> Option.some(of(database, SqlDialect.postgres()));
      default -> Option.none();
    };
  }

  static RemoteSource of(JdbcCatalog database, SqlDialect dialect) {
    boolean isNamed = !database.name().equals(TableName.DEFAULT_CATALOG);
    return new JdbcSource(isNamed ? database.name() : dialect.name(), dialect, database);
  }

  /** What EXPLAIN calls it. */
  String name();

  SqlDialect dialect();

  boolean holds(Table table);

  /** Whether {@link #query} can give values of a type. */
  default boolean canReturn(DataType type) {
    return true;
  }

  /** All rows of a query, with the Java classes that {@code TypeKind} gives for the types. */
  List<List<@Nullable Object>> query(String sql, Array<DataType> types, Deadline deadline);
}
