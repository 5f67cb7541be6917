package dev.fixpoint.sql.session;

import dev.fixpoint.analysis.QueryContext;
import dev.fixpoint.analyzer.Analyzer;
import dev.fixpoint.catalog.Table;
import dev.fixpoint.catalog.TableColumn;
import dev.fixpoint.catalog.TableName;
import dev.fixpoint.diagnostic.Span;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.sql.command.ColumnDefinition;
import dev.fixpoint.sql.command.CreateTable;
import dev.fixpoint.sql.command.TableConstraint;
import dev.fixpoint.sql.command.WrittenExpression;
import dev.fixpoint.sql.parser.ParsedStatement.Name;
import dev.fixpoint.unresolved.TableLayout;
import dev.fixpoint.unresolved.UnresolvedRelation;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.LinkedHashMap;
import java.util.Map;

/** Makes the table that CREATE TABLE describes without a query. */
final class TableDefinitions {
  private static final String NOT_DEFINED = "COLUMN_NOT_DEFINED_IN_TABLE";

  private final SessionCatalog catalog;
  private final Analyzer analyzer;

  TableDefinitions(SessionCatalog catalog, Analyzer analyzer) {
    this.catalog = catalog;
    this.analyzer = analyzer;
  }

  StoredTable define(TableName name, CreateTable create, QueryContext context) {
    try {
      return new StoredTable(withoutRows(name, create, context));
    } catch (SqlException e) {
      throw e.orAt(create.name().span());
    }
  }

  private Table withoutRows(TableName name, CreateTable create, QueryContext context) {
    if (create.like().isDefined()) {
      return copyOf(create.like().get(), name, create.layout(), context);
    }
    if (create.columns().isEmpty()) {
      throw new SqlException(
          "UNABLE_TO_INFER_SCHEMA", "a table needs columns, or a query to take them from");
    }

    Table table =
        create
            .layout()
            .define(
                name, create.columns().map(ColumnDefinition::column), catalog.isCaseSensitive());
    DefinitionChecks checks = new DefinitionChecks(analyzer, context);
    for (ColumnDefinition column : create.columns()) {
      checks.column(column, table);
    }
    for (TableConstraint constraint : create.constraints().sortBy(TableConstraint::kind)) {
      for (WrittenExpression condition : constraint.condition()) {
        checks.condition(condition, table);
      }
      table = withConstraint(table, constraint);
    }
    return table;
  }

  /** LIKE copies the columns, the partitioning and the format, but no constraint. */
  private Table copyOf(Name model, TableName name, TableLayout layout, QueryContext context) {
    // Copying a table's columns shows them, so it takes the right to read them all.
    LogicalPlan all =
        analyzer.analyze(new UnresolvedRelation(model.parts(), model.span()), context).plan();
    if (!(catalog.require(model, context) instanceof Table original)) {
      return layout.define(name, columnsOf(all), catalog.isCaseSensitive());
    }
    Map<String, String> properties = new LinkedHashMap<>(layout.properties());
    Option.of(original.properties().get("provider"))
        .forEach(format -> properties.putIfAbsent("provider", format));
    Table table =
        new TableLayout(layout.partitioning(), layout.clustering(), properties)
            .define(name, original.columns(), catalog.isCaseSensitive());
    return layout.partitioning().isEmpty()
        ? table.withPartitioning(original.partitioning())
        : table;
  }

  private static Array<TableColumn> columnsOf(LogicalPlan query) {
    return query.output().map(column -> TableColumn.of(column.name(), column.type()));
  }

  private Table withConstraint(Table table, TableConstraint constraint) {
    ColumnPositions positions =
        new ColumnPositions(table.columns().map(TableColumn::name), catalog, Span.NONE);
    Array<Integer> members = constraint.columns().map(column -> positions.of(column, NOT_DEFINED));
    if (!constraint.holds() || constraint.kind() == TableConstraint.Kind.FOREIGN_KEY) {
      return table;
    }
    if (constraint.kind() == TableConstraint.Kind.CHECK) {
      String name =
          constraint.name().getOrElse(table.name().name() + "_chk_" + (table.checks().size() + 1));
      return table.withChecks(
          table.checks().append(new Table.Check(name, constraint.condition().get().sql())));
    }
    boolean isPrimary = constraint.kind() == TableConstraint.Kind.PRIMARY_KEY;
    Array<TableColumn> columns =
        table
            .columns()
            .zipWithIndex(
                (column, i) -> isPrimary && members.contains(i) ? column.notNull() : column);
    // UNIQUE allows many rows with NULL, which a table's key does not, so it counts only without.
    return members.map(columns::get).exists(TableColumn::isNullable)
        ? table
        : table.withColumns(columns).withUniqueKey(members.map(i -> columns.get(i).name()));
  }
}
