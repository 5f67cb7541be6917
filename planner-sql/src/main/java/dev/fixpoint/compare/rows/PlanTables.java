package dev.fixpoint.compare.rows;

import dev.fixpoint.catalog.Table;
import dev.fixpoint.catalog.TableColumn;
import dev.fixpoint.catalog.TableName;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Relation;
import io.vavr.collection.Array;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Reads and replaces the tables that a plan holds, with their rows. */
public final class PlanTables {
  private PlanTables() {}

  /** Each table once, in the order in which the plan reads them. */
  public static Array<Table> of(LogicalPlan plan) {
    Map<TableName, Table> tables = new LinkedHashMap<>();
    plan.forEachWithSubqueries(
        node -> {
          if (node instanceof Relation relation) {
            tables.putIfAbsent(relation.table().name(), relation.table());
          }
        });
    return Array.ofAll(tables.values());
  }

  /** The plan over other tables with the same columns. Each table is replaced once. */
  public static LogicalPlan replace(LogicalPlan plan, UnaryOperator<Table> replace) {
    Map<TableName, Table> replacements = new HashMap<>();
    return plan.transformUpWithSubqueries(
        node -> {
          if (node instanceof Relation relation) {
            Table table = relation.table();
            return new Relation(
                replacements.computeIfAbsent(table.name(), name -> replace.apply(table)),
                relation.output());
          }
          return node;
        });
  }

  public static Array<List<@Nullable Object>> rows(Table table) {
    return Array.ofAll(table.rows());
  }

  /** The number of rows in all of a plan's tables. */
  public static int rowCount(LogicalPlan plan) {
    return of(plan).map(table -> rows(table).size()).sum().intValue();
  }

  /** The number of a plan's operators, those of its subqueries included. */
  public static int nodeCount(LogicalPlan plan) {
    return nodes(plan).size();
  }

  /** A plan's operators, each before its subqueries and children. */
  public static Array<LogicalPlan> nodes(LogicalPlan plan) {
    List<LogicalPlan> nodes = new ArrayList<>();
    plan.forEachWithSubqueries(nodes::add);
    return Array.ofAll(nodes);
  }

  /** Whether a table's rows respect its unique keys and NOT NULL columns. */
  public static boolean keepsPromises(Table table) {
    Array<List<@Nullable Object>> rows = rows(table);
    for (int i = 0; i < table.columns().size(); i++) {
      int position = i;
      if (!table.columns().get(i).isNullable() && rows.exists(row -> row.get(position) == null)) {
        return false;
      }
    }
    return table
        .uniqueKeys()
        .forAll(key -> rows.distinctBy(row -> keyOf(row, key, table)).size() == rows.size());
  }

  private static List<@Nullable Object> keyOf(
      List<@Nullable Object> row, Array<String> key, Table table) {
    List<@Nullable Object> values = new ArrayList<>();
    for (int i = 0; i < row.size(); i++) {
      TableColumn column = table.columns().get(i);
      if (key.contains(column.name())) {
        values.add(column.type().keyOrNull(row.get(i)));
      }
    }
    return values;
  }
}
