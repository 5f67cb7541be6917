package dev.fixpoint.compare.rows;

import dev.fixpoint.catalog.Table;
import dev.fixpoint.catalog.TableName;
import dev.fixpoint.plan.LogicalPlan;
import io.vavr.collection.Array;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Tables with rows, to be put in the place of those that a plan reads. */
public record FilledTables(Array<Table> tables) {
  /** The tables with those of the rows that their keys and NOT NULL columns allow. */
  static FilledTables keepingPromises(
      Array<Table> tables, Map<TableName, List<List<@Nullable Object>>> rows) {
    return new FilledTables(
        tables
            .distinctBy(Table::name)
            .map(
                table ->
                    table.withRows(
                        PlanTables.allowedRows(
                            table, rows.getOrDefault(table.name(), List.of())))));
  }

  /** The plan over these tables. */
  public LogicalPlan under(LogicalPlan plan) {
    return PlanTables.replace(
        plan,
        table ->
            tables
                .find(own -> own.name().equals(table.name()))
                .map(own -> table.withRows(own.rows()))
                .getOrElse(table));
  }

  public int rowCount() {
    return tables.map(table -> PlanTables.rows(table).size()).sum().intValue();
  }
}
