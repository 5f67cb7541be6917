package example.lakehouse;

import dev.fixpoint.catalog.Table;
import dev.fixpoint.diagnostic.DiagnosticRenderer;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.interpreter.Interpreter;
import dev.fixpoint.optimizer.PreparedPlan;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Relation;
import dev.fixpoint.scan.Scan;
import dev.fixpoint.sql.Planner;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.type.StructField;
import dev.fixpoint.type.StructType;
import dev.fixpoint.write.Insert;
import io.vavr.collection.Array;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Runs queries and INSERTs on a folder of partitioned tables. It belongs to one thread. */
public final class Lakehouse {
  private static final int CACHED_PLANS = 100;

  private final LakeCatalog catalog;
  private final Planner planner;

  /** By text, the least recently used first. With several users, the user belongs in the key. */
  private final Map<String, PreparedPlan> plans = new LinkedHashMap<>();

  Lakehouse(Path root) {
    catalog = new LakeCatalog(root);
    planner =
        Planner.builder().catalog(catalog).check((plan, context) -> requireAppend(plan)).build();
  }

  private static void requireAppend(LogicalPlan plan) {
    if (plan.contains(Trait.WRITE)
        && !(plan instanceof Insert insert && insert.mode() == Insert.Mode.APPEND)) {
      throw SqlException.unsupported("a write other than INSERT INTO");
    }
  }

  /** A plan lists its tables' files, so it is prepared again once one of them has a new version. */
  PreparedPlan prepare(String sql) {
    PreparedPlan plan = plans.remove(sql);
    if (plan == null || !tablesOf(plan.plan()).stream().allMatch(catalog::isCurrent)) {
      plan = planner.prepare(sql);
    }
    plans.put(sql, plan);
    if (plans.size() > CACHED_PLANS) {
      plans.remove(plans.keySet().iterator().next());
    }
    return plan;
  }

  private static List<Table> tablesOf(LogicalPlan plan) {
    List<Table> tables = new ArrayList<>();
    Scan.inlineAll(plan)
        .forEachWithSubqueries(
            node -> {
              if (node instanceof Relation relation) {
                tables.add(relation.table());
              }
            });
    return tables;
  }

  /** The rows of a bound query, or those that a bound INSERT has added. */
  Array<List<Object>> run(LogicalPlan plan) throws IOException {
    if (!(plan instanceof Insert insert)) {
      return planner.run(plan);
    }
    Array<List<Object>> added = Interpreter.create().changesOf(insert).head().added();
    StructType row =
        new StructType(
            insert.table().columns().map(column -> new StructField(column.name(), column.type())));
    new Appender(catalog.folderOf(insert.table()), row).append(added);
    return added;
  }

  public static void main(String[] args) throws IOException {
    if (args.length != 2 || args[1] == null) {
      System.err.println("usage: Lakehouse FOLDER SQL");
      System.exit(2);
    }
    Lakehouse lake = new Lakehouse(Path.of(args[0]));
    try {
      LogicalPlan plan = lake.prepare(args[1]).bind();
      System.out.println(plan.explain());
      lake.run(plan).forEach(System.out::println);
    } catch (SqlException e) {
      System.err.print(e.diagnostics().map(DiagnosticRenderer.PLAIN::render).mkString());
      System.exit(1);
    }
  }
}
