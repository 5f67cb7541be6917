package dev.fixpoint.compare.rows;

import dev.fixpoint.catalog.Table;
import dev.fixpoint.catalog.TableColumn;
import dev.fixpoint.catalog.TableName;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Relation;
import io.vavr.collection.Array;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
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

  /** The positions of columns that a key names. */
  public static Array<Integer> positions(Table table, Array<String> names) {
    Array<String> all = table.columns().map(TableColumn::name);
    return names.flatMap(
        name -> all.contains(name) ? Array.of(all.indexOf(name)) : table.positionsOf(name).take(1));
  }

  /** The positions of the parent's columns that a foreign key refers to. */
  public static Array<Integer> targetsOf(Table.ForeignKey key, Table parent) {
    return positions(
        parent,
        key.parentColumns()
            .orElse(() -> parent.uniqueKeys().headOption().getOrElse(Array.empty())));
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
    return allowedRows(table, table.rows()).size() == rows(table).size();
  }

  /** The rows without those that have a forbidden NULL, or the key of an earlier one. */
  public static List<List<@Nullable Object>> allowedRows(
      Table table, Iterable<? extends List<@Nullable Object>> rows) {
    List<List<@Nullable Object>> allowed = new ArrayList<>();
    Set<List<Object>> taken = new HashSet<>();
    for (List<@Nullable Object> row : rows) {
      Array<List<Object>> keys =
          table.uniqueKeys().map(key -> List.of(key, keyOf(row, key, table)));
      if (!hasForbiddenNull(row, table) && !keys.exists(taken::contains)) {
        keys.forEach(taken::add);
        allowed.add(row);
      }
    }
    return allowed;
  }

  private static boolean hasForbiddenNull(List<@Nullable Object> row, Table table) {
    for (int i = 0; i < row.size(); i++) {
      if (row.get(i) == null && !table.columns().get(i).isNullable()) {
        return true;
      }
    }
    return false;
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
