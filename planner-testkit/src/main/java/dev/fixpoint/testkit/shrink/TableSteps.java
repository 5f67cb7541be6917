package dev.fixpoint.testkit.shrink;

import dev.fixpoint.cast.Casts;
import dev.fixpoint.catalog.Table;
import dev.fixpoint.catalog.TableColumn;
import dev.fixpoint.catalog.TableName;
import dev.fixpoint.compare.rows.PlanTables;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.interpreter.Interpreter;
import dev.fixpoint.plan.Limit;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Relation;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.DataTypes;
import io.vavr.collection.Array;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The steps that change the tables. */
final class TableSteps {
  private static final int MAX_ROWS_OF_INPUT = 8;

  private TableSteps() {}

  static Iterable<Supplier<LogicalPlan>> withoutRows(LogicalPlan plan) {
    return changing(
        plan,
        table -> {
          Array<List<@Nullable Object>> rows = PlanTables.rows(table);
          return NodeSteps.omissions(rows)
              .prependAll(rows.splitAt(rows.size() / 2).apply(Array::of))
              .map(table::withRows);
        });
  }

  /** Replaces a subplan by a table of its rows. */
  static Iterable<Supplier<LogicalPlan>> withInputsAsTables(LogicalPlan plan) {
    Array<String> taken = PlanTables.of(plan).map(table -> table.name().name());
    String name = Array.rangeClosed(0, taken.size()).map(i -> "t" + i).removeAll(taken).head();
    return PlanTables.nodes(plan)
        .tail()
        .filter(
            node ->
                !node.children().isEmpty()
                    && node.isDeterministic()
                    && !node.contains(Trait.KNOWN_AT_RUN_TIME))
        .map(node -> () -> Grafting.replace(plan, node, asTable(node, name)));
  }

  static Iterable<Supplier<LogicalPlan>> withoutColumns(LogicalPlan plan) {
    return PlanTables.of(plan)
        .flatMap(
            table ->
                Array.tabulate(table.columns().size(), i -> () -> withoutColumn(plan, table, i)));
  }

  /** Takes away a promise, or makes a value plain. */
  static Iterable<Supplier<LogicalPlan>> withPlainerContents(LogicalPlan plan) {
    return changing(plan, table -> withoutPromise(table).appendAll(withPlainerValue(table)));
  }

  /** How far a table is from one without promises whose values are all 1. */
  static int oddity(Table table) {
    int oddity = table.uniqueKeys().size() + table.columns().count(column -> !column.isNullable());
    for (List<@Nullable Object> row : table.rows()) {
      for (int i = 0; i < row.size(); i++) {
        Array<Literal> plain = plainValues(table.columns().get(i).type());
        int rank = plain.indexOf(new Literal(row.get(i), table.columns().get(i).type()));
        oddity += rank < 0 ? plain.size() : rank;
      }
    }
    return oddity;
  }

  private static Array<Supplier<LogicalPlan>> changing(
      LogicalPlan plan, Function<Table, Array<Table>> changes) {
    return PlanTables.of(plan)
        .flatMap(changes)
        .map(
            changed ->
                () ->
                    PlanTables.replace(
                        plan, table -> table.name().equals(changed.name()) ? changed : table));
  }

  private static LogicalPlan asTable(LogicalPlan node, String name) {
    Array<List<@Nullable Object>> rows =
        Interpreter.create().run(new Limit(MAX_ROWS_OF_INPUT, 0, node));
    boolean namesDiffer = node.output().distinctBy(Column::name).size() == node.output().size();
    Array<TableColumn> columns =
        node.output()
            .map(
                column ->
                    TableColumn.of(
                        namesDiffer ? column.name() : column.name() + column.id(), column.type()));
    return new Relation(Table.of(TableName.of(name), columns).withRows(rows), node.output());
  }

  private static LogicalPlan withoutColumn(LogicalPlan plan, Table table, int position) {
    String name = table.columns().get(position).name();
    Table narrow =
        rebuilt(
                table,
                table.columns().removeAt(position),
                table.uniqueKeys().map(key -> key.remove(name)).reject(Array::isEmpty))
            .withRows(
                PlanTables.rows(table)
                    .map(row -> Array.ofAll(row).removeAt(position).toJavaList()));
    LogicalPlan result = plan;
    for (LogicalPlan node : PlanTables.nodes(plan)) {
      if (node instanceof Relation relation && relation.table().name().equals(table.name())) {
        result =
            Grafting.replace(
                result, node, new Relation(narrow, relation.output().removeAt(position)));
      }
    }
    return result;
  }

  private static Array<Table> withoutPromise(Table table) {
    Array<TableColumn> columns = table.columns();
    return Array.range(0, columns.size())
        .reject(i -> columns.get(i).isNullable())
        .map(i -> columns.update(i, TableColumn.of(columns.get(i).name(), columns.get(i).type())))
        .map(nullable -> rebuilt(table, nullable, table.uniqueKeys()))
        .appendAll(
            NodeSteps.omissions(table.uniqueKeys()).map(keys -> rebuilt(table, columns, keys)));
  }

  private static Array<Table> withPlainerValue(Table table) {
    Array<List<@Nullable Object>> rows = PlanTables.rows(table);
    List<Table> tables = new ArrayList<>();
    for (int row = 0; row < rows.size(); row++) {
      for (int column = 0; column < table.columns().size(); column++) {
        for (Literal plain : plainValues(table.columns().get(column).type())) {
          List<@Nullable Object> values = new ArrayList<>(rows.get(row));
          values.set(column, plain.value());
          tables.add(table.withRows(rows.update(row, values)));
        }
      }
    }
    return Array.ofAll(tables);
  }

  /** NULL is not among them, so that one in a report is there for a reason. */
  private static Array<Literal> plainValues(DataType type) {
    Array<Integer> numbers =
        type.isNumeric() || type.equals(DataTypes.STRING) ? Array.of(1, 0, 2) : Array.empty();
    return numbers.map(
        number -> new Literal(Casts.tryCast(Literal.of(number), type).constantValue(), type));
  }

  private static Table rebuilt(Table table, Array<TableColumn> columns, Array<Array<String>> keys) {
    Table bare =
        keys.foldLeft(Table.of(table.name(), columns), Table::withUniqueKey).withRows(table.rows());
    return table.handle().map(bare::withHandle).getOrElse(bare);
  }
}
