package dev.fixpoint.interop.jdbc;

import dev.fixpoint.catalog.Table;
import dev.fixpoint.catalog.TableName;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Relation;
import io.vavr.collection.Array;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;

/**
 * The {@linkplain Table#handle() handle} of a table that was read through JDBC.
 *
 * @param name what the database calls the table; a plan has the name of a named catalog first
 */
public record StoredName(TableName name) {
  /** The name by which a table's own engine knows it. */
  public static TableName of(Table table) {
    return table.handle().getOrNull() instanceof StoredName stored ? stored.name() : table.name();
  }

  /** Refuses a plan over two catalogs that one engine would take for the same database. */
  public static void requireDistinctIn(LogicalPlan plan, Function<Table, Array<String>> written) {
    Map<String, String> mounts = new HashMap<>();
    plan.forEachWithSubqueries(
        node -> {
          if (node instanceof Relation relation
              && relation.table().handle().getOrNull() instanceof StoredName stored
              && stored.name().parts().endsWith(written.apply(relation.table()))) {
            String mount = relation.table().name().catalog();
            String other = mounts.putIfAbsent(stored.name().catalog(), mount);
            if (other != null && !other.equals(mount)) {
              throw SqlException.unsupported(
                  "writing the tables of both `"
                      + other
                      + "` and `"
                      + mount
                      + "` for one database");
            }
          }
        });
  }
}
