package dev.fixpoint.sql.session;

import dev.fixpoint.analysis.QueryContext;
import dev.fixpoint.analyzer.Analyzer;
import dev.fixpoint.cast.Coercion;
import dev.fixpoint.catalog.Table;
import dev.fixpoint.catalog.TableColumn;
import dev.fixpoint.catalog.TableName;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.sql.parser.ParsedStatement;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.unresolved.UnresolvedRelation;
import dev.fixpoint.unresolved.Written;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.Map;

/** Makes the table that CREATE TABLE describes. */
final class TableDefinitions {
  private static final String NOT_DEFINED = "COLUMN_NOT_DEFINED_IN_TABLE";

  private final SessionCatalog catalog;
  private final Analyzer analyzer;
  private final Inserts inserts;

  TableDefinitions(SessionCatalog catalog, Analyzer analyzer, Inserts inserts) {
    this.catalog = catalog;
    this.analyzer = analyzer;
    this.inserts = inserts;
  }

  StoredTable define(TableName name, ParsedStatement.CreateTable create, QueryContext context) {
    Option<LogicalPlan> source =
        create.source().map(query -> analyzer.analyze(query, context).plan());
    Array<ParsedStatement.ColumnDefinition> written =
        source.isDefined() ? columnsOf(source.get(), create) : ownColumns(create, context);
    if (written.isEmpty()) {
      throw new SqlException(
          "UNABLE_TO_INFER_SCHEMA",
          "a table needs columns, or a query to take them from",
          create.name().span());
    }
    ColumnPositions positions =
        new ColumnPositions(
            written.map(ParsedStatement.ColumnDefinition::name), catalog, create.name().span());
    // As in Spark, the partition columns move to the end.
    Array<Integer> partitions =
        create.partitionColumns().map(column -> positions.of(column, NOT_DEFINED)).distinct();
    Array<Integer> order =
        Array.range(0, written.size()).removeAll(partitions).appendAll(partitions);
    Array<TableColumn> columns = tableColumns(written, create.keys(), positions);
    Table table =
        withKeys(Table.of(name, order.map(columns::get)), create.keys(), columns, positions);
    for (Map.Entry<String, String> property : create.properties().entrySet()) {
      table = table.withProperty(property.getKey(), property.getValue());
    }
    StoredTable empty =
        new StoredTable(
            table, order.map(i -> defaultOf(written.get(i), context)), partitions.size());
    return source.isEmpty()
        ? empty
        : empty.plus(inserts.rows(order.map(source.get().output()::get), source.get(), context));
  }

  private Array<ParsedStatement.ColumnDefinition> ownColumns(
      ParsedStatement.CreateTable create, QueryContext context) {
    if (create.like().isEmpty()) {
      return create.columns();
    }
    ParsedStatement.Name model = create.like().get();
    // Copying a table's columns shows them, so it takes the right to read them all.
    LogicalPlan all =
        analyzer.analyze(new UnresolvedRelation(model.parts(), model.span()), context).plan();
    if (catalog.require(model, context) instanceof Table table) {
      return table
          .columns()
          .map(
              column ->
                  new ParsedStatement.ColumnDefinition(
                      column.name(),
                      column.type(),
                      !column.isNullable(),
                      Option.none(),
                      model.span()));
    }
    return columnsOf(all, create);
  }

  private static Array<ParsedStatement.ColumnDefinition> columnsOf(
      LogicalPlan query, ParsedStatement.CreateTable create) {
    return query
        .output()
        .map(
            column ->
                new ParsedStatement.ColumnDefinition(
                    column.name(), column.type(), false, Option.none(), create.name().span()));
  }

  private static Array<TableColumn> tableColumns(
      Array<ParsedStatement.ColumnDefinition> written,
      Array<ParsedStatement.Key> keys,
      ColumnPositions positions) {
    Array<Integer> primary =
        keys.filter(ParsedStatement.Key::primary)
            .flatMap(ParsedStatement.Key::columns)
            .map(name -> positions.of(name, NOT_DEFINED));
    return written.zipWithIndex(
        (definition, i) -> {
          TableColumn column = TableColumn.of(definition.name(), definition.type());
          return definition.notNull() || primary.contains(i) ? column.notNull() : column;
        });
  }

  /** UNIQUE allows many rows with NULL, which a table's key does not, so it counts only without. */
  private static Table withKeys(
      Table table,
      Array<ParsedStatement.Key> keys,
      Array<TableColumn> columns,
      ColumnPositions positions) {
    Table result = table;
    for (ParsedStatement.Key key : keys) {
      Array<TableColumn> members =
          key.columns().map(name -> columns.get(positions.of(name, NOT_DEFINED)));
      if (!members.exists(TableColumn::isNullable)) {
        result = result.withUniqueKey(members.map(TableColumn::name));
      }
    }
    return result;
  }

  private Option<StoredTable.Default> defaultOf(
      ParsedStatement.ColumnDefinition column, QueryContext context) {
    if (column.defaultValue().isEmpty()) {
      return Option.none();
    }
    Expression written = column.defaultValue().get();
    Option<Expression> value =
        written.contains(Trait.SUBQUERY)
            ? Option.none()
            : Coercion.ANSI.assign(inserts.constant(written, context), column.type());
    if (value.isEmpty()) {
      throw new SqlException(
          "INVALID_DEFAULT_VALUE",
          "the default of `" + column.name() + "` must be a constant that fits " + column.type(),
          Written.spanOf(written));
    }
    return Option.some(new StoredTable.Default(written, value.get()));
  }
}
