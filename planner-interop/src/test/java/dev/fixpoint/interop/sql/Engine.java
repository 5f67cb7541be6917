package dev.fixpoint.interop.sql;

import dev.fixpoint.catalog.Table;
import dev.fixpoint.catalog.TableName;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.ColumnIds;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Relation;
import dev.fixpoint.plan.Values;
import dev.fixpoint.type.DataType;
import io.vavr.collection.Array;
import java.util.List;

/** A real engine that runs what a dialect writes. */
interface Engine extends AutoCloseable {
  /** The engine raised an error. */
  final class Failure extends RuntimeException {
    Failure(String sql, Throwable cause) {
      super(cause.getMessage() + "\n" + sql, cause);
    }
  }

  /**
   * A query's column names, and its values as {@code CAST(value AS STRING)} gives them in Spark.
   */
  record Answer(List<String> names, List<List<String>> rows) {}

  SqlDialect dialect();

  /** Runs a query whose columns have these types. */
  Answer run(String sql, Array<DataType> types);

  /** Makes a table of a query's rows, in place of any that has the name. */
  void store(TableName name, String query);

  @Override
  void close();

  default Answer run(LogicalPlan plan) {
    return run(dialect().write(plan), plan.output().map(Column::type));
  }

  /** Copies a table with its rows, which travel as the dialect's own literals. */
  default void load(Table table) {
    Array<Column> columns = Relation.of(table, new ColumnIds(0)).output();
    Array<Array<Expression>> rows =
        Array.ofAll(table.rows())
            .map(
                row -> columns.zipWithIndex((column, i) -> new Literal(row.get(i), column.type())));
    store(table.name(), dialect().write(Values.of(columns, rows)));
  }
}
