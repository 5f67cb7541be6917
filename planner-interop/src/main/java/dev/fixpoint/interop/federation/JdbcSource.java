package dev.fixpoint.interop.federation;

import dev.fixpoint.catalog.Table;
import dev.fixpoint.interop.jdbc.JdbcCatalog;
import dev.fixpoint.interop.sql.SqlDialect;
import dev.fixpoint.limit.Deadline;
import dev.fixpoint.type.DataType;
import io.vavr.collection.Array;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A database behind JDBC. */
record JdbcSource(String name, SqlDialect dialect, JdbcCatalog database) implements RemoteSource {
  @Override
  public boolean holds(Table table) {
    return database.holds(table);
  }

  @Override
  public boolean canReturn(DataType type) {
    return JdbcCatalog.canRead(type);
  }

  @Override
  public List<List<@Nullable Object>> query(String sql, Array<DataType> types, Deadline deadline) {
    return database.query(sql, types, deadline);
  }
}
