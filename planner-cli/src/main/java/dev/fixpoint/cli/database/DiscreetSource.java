package dev.fixpoint.cli.database;

import dev.fixpoint.catalog.Table;
import dev.fixpoint.interop.federation.RemoteSource;
import dev.fixpoint.interop.sql.SqlDialect;
import dev.fixpoint.limit.Deadline;
import dev.fixpoint.type.DataType;
import io.vavr.collection.Array;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A source whose failures show no secret, whatever the driver has put into them. */
record DiscreetSource(RemoteSource source, Secrets secrets) implements RemoteSource {
  @Override
  public String name() {
    return source.name();
  }

  @Override
  public SqlDialect dialect() {
    return source.dialect();
  }

  @Override
  public boolean holds(Table table) {
    return source.holds(table);
  }

  @Override
  public boolean canReturn(DataType type) {
    return source.canReturn(type);
  }

  @Override
  public List<List<@Nullable Object>> query(String sql, Array<DataType> types, Deadline deadline) {
    return DiscreetCatalog.hiding(secrets, () -> source.query(sql, types, deadline));
  }
}
