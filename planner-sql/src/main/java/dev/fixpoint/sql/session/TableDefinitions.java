package dev.fixpoint.sql.session;

import dev.fixpoint.analysis.QueryContext;
import dev.fixpoint.analyzer.Analyzer;
import dev.fixpoint.analyzer.context.OtherColumns;
import dev.fixpoint.catalog.Table;
import dev.fixpoint.catalog.TableColumn;
import dev.fixpoint.catalog.TableName;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.sql.command.ColumnDefinition;
import dev.fixpoint.sql.command.CreateTable;
import dev.fixpoint.sql.command.TableConstraint;
import dev.fixpoint.sql.command.Visibility;
import dev.fixpoint.sql.command.WrittenExpression;
import dev.fixpoint.sql.parser.ParsedStatement.Name;
import dev.fixpoint.type.UnknownType;
import dev.fixpoint.unresolved.TableLayout;
import dev.fixpoint.unresolved.UnresolvedRelation;
import io.vavr.collection.Array;
import io.vavr.control.Option;

/** Makes the table that CREATE TABLE describes without a query. */
final class TableDefinitions {

  private final SessionCatalog catalog;
  private final Analyzer analyzer;

  TableDefinitions(SessionCatalog catalog, Analyzer analyzer) {
    this.catalog = catalog;
    this.analyzer = analyzer;
  }

  StoredTable define(TableName name, CreateTable create, QueryContext context) {
    try {
      Option<Table> atLocation =
          create.columns().isEmpty() && create.like().isEmpty()
              ? tableAt(create.layout())
              : Option.none();
      if (atLocation.isEmpty()
          && create.visibility() != Visibility.STORED
          && PathTables.locationIn(create.layout().properties()).isDefined()) {
        return new StoredTable(withoutRows(name, create, context)).withUnknownRows();
      }
      return atLocation.isDefined()
          ? new StoredTable(
                  copyOf(
                      new Name(atLocation.get().name().parts(), create.name().span()),
                      name,
                      create.layout(),
                      context))
              .withUnknownRows()
          : new StoredTable(withoutRows(name, create, context));
    } catch (SqlException e) {
      throw e.orAt(create.name().span());
    }
  }

  /** A table without columns takes those of one that is known to be at its LOCATION. */
  private Option<Table> tableAt(TableLayout layout) {
    String format = layout.properties().getOrDefault("provider", "parquet");
    return PathTables.locationIn(layout.properties())
        .flatMap(path -> catalog.directory().paths().lookup(format, path, true))
        .map(Table.class::cast);
  }

  private Table withoutRows(TableName name, CreateTable create, QueryContext context) {
    if (create.like().isDefined()) {
      return copyOf(create.like().get(), name, create.layout(), context);
    }
    if (create.columns().isEmpty() && catalog.assumesTables()) {
      return Table.of(name, TableColumn.of(OtherColumns.NAME, UnknownType.INSTANCE))
          .withProperties(create.layout().properties());
    }
    if (create.columns().isEmpty()) {
      throw new SqlException(
          "UNABLE_TO_INFER_SCHEMA", "a table needs columns, or a query to take them from");
    }

    Table table =
        create
            .layout()
            .define(name, create.columns().map(ColumnDefinition::column), context.settings().get());
    DefinitionChecks checks = new DefinitionChecks(analyzer, context);
    for (ColumnDefinition column : create.columns()) {
      checks.column(column, table);
    }
    for (TableConstraint constraint : create.constraints().sortBy(TableConstraint::kind)) {
      for (WrittenExpression condition : constraint.condition()) {
        checks.condition(condition, table);
      }
      table = TableConstraints.add(table, constraint, catalog);
    }
    return table;
  }

  /** LIKE copies the columns, the partitioning and the format, but no constraint. */
  private Table copyOf(Name model, TableName name, TableLayout layout, QueryContext context) {
    // Copying a table's columns shows them, so it takes the right to read them all.
    LogicalPlan all =
        analyzer.analyze(new UnresolvedRelation(model.parts(), model.span()), context).plan();
    return catalog.require(model, context) instanceof Table original
        ? layout.defineLike(name, original, context.settings().get())
        : layout.define(name, columnsOf(all), context.settings().get());
  }

  private static Array<TableColumn> columnsOf(LogicalPlan query) {
    return query.output().map(column -> TableColumn.of(column.name(), column.type()));
  }
}
