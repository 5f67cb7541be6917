package dev.fixpoint.sql.session;

import dev.fixpoint.analysis.Analysis;
import dev.fixpoint.analysis.QueryContext;
import dev.fixpoint.analyzer.Analyzer;
import dev.fixpoint.catalog.CatalogEntry;
import dev.fixpoint.catalog.Table;
import dev.fixpoint.catalog.TableName;
import dev.fixpoint.catalog.View;
import dev.fixpoint.diagnostic.Span;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.display.Counts;
import dev.fixpoint.expr.Column;
import dev.fixpoint.sql.parser.ParsedStatement;
import io.vavr.collection.Array;
import io.vavr.control.Option;

/** Carries out the statements that are no queries. One that fails changes nothing. */
public final class Commands {
  private final SessionCatalog catalog;
  private final Analyzer analyzer;
  private final Analyzer outlineAnalyzer;
  private final Inserts inserts;
  private final TableDefinitions tables;

  public Commands(SessionCatalog catalog, boolean computesRows) {
    this.catalog = catalog;
    this.analyzer = new Analyzer(catalog.settings());
    this.outlineAnalyzer = new Analyzer(catalog.outlinedSettings());
    this.inserts = new Inserts(catalog, analyzer, computesRows);
    this.tables = new TableDefinitions(catalog, analyzer, inserts);
  }

  public void execute(ParsedStatement statement, QueryContext context) {
    if (statement instanceof ParsedStatement.CreateTable create) {
      createTable(create, context);
    } else if (statement instanceof ParsedStatement.Insert insert) {
      inserts.execute(insert, context);
    } else if (statement instanceof ParsedStatement.CreateView create) {
      createView(create, context);
    } else if (statement instanceof ParsedStatement.DropEntry drop) {
      drop(drop, context);
    } else if (statement instanceof ParsedStatement.CreateDatabase create) {
      catalog.createDatabase(create);
    } else if (statement instanceof ParsedStatement.DropDatabase drop) {
      catalog.dropDatabase(drop);
    } else {
      catalog.use(((ParsedStatement.Use) statement).name());
    }
  }

  private void createTable(ParsedStatement.CreateTable create, QueryContext context) {
    TableName name = catalog.placeOf(create.name(), create.visibility());
    if (mayCreate(name, create.name(), create.ifExists(), false)) {
      catalog.put(tables.define(name, create, context));
    }
  }

  private void createView(ParsedStatement.CreateView create, QueryContext context) {
    TableName name = catalog.placeOf(create.name(), create.visibility());
    if (!mayCreate(name, create.name(), create.ifExists(), true)) {
      return;
    }
    // Only a view that replaces another can close a cycle, which shows when all are expanded.
    Analysis analysis =
        (catalog.find(name).isEmpty() ? outlineAnalyzer : analyzer)
            .analyze(create.source(), context);
    Array<View.ViewColumn> columns = viewColumns(create, analysis.columns());
    checkUses(name, analysis, create.name().span());
    catalog.put(
        View.of(name, create.text().text())
            .withDefaults(context.catalog(), context.schema())
            .withColumns(columns),
        context.user());
  }

  private boolean mayCreate(
      TableName name,
      ParsedStatement.Name written,
      ParsedStatement.IfExists ifExists,
      boolean isView) {
    Option<CatalogEntry> existing = catalog.find(name);
    if (existing.isEmpty()) {
      catalog.requireNoOtherSpelling(name, written);
      return true;
    }
    if (ifExists == ParsedStatement.IfExists.IGNORE) {
      return false;
    }
    if (ifExists == ParsedStatement.IfExists.FAIL) {
      String errorClass =
          isTemporary(name) ? "TEMP_TABLE_OR_VIEW_ALREADY_EXISTS" : "TABLE_OR_VIEW_ALREADY_EXISTS";
      throw new SqlException(
          errorClass, "there is a table or view `" + written + "` already", written.span());
    }
    if (!isTemporary(name) && (existing.get() instanceof View) != isView) {
      throw new SqlException(
          isView ? "EXPECT_VIEW_NOT_TABLE" : "EXPECT_TABLE_NOT_VIEW",
          "a table and a view cannot replace each other",
          written.span());
    }
    catalog.requireOwn(existing.get(), written);
    return true;
  }

  private Array<View.ViewColumn> viewColumns(
      ParsedStatement.CreateView create, Array<Column> output) {
    Array<String> names =
        create.columnNames().isEmpty() ? output.map(Column::name) : create.columnNames();
    if (names.size() != output.size()) {
      throw new SqlException(
          "CREATE_VIEW_COLUMN_ARITY_MISMATCH",
          "the view names "
              + Counts.of(names.size(), "column")
              + ", but its query gives "
              + output.size(),
          create.name().span());
    }
    ColumnPositions.requireDistinct(names, catalog, create.name().span());
    return names.zipWith(
        output, (name, column) -> new View.ViewColumn(name, column.name(), column.type()));
  }

  private void checkUses(TableName view, Analysis analysis, Span where) {
    if (!analysis.parameters().isEmpty()) {
      throw SqlException.unsupported("a parameter in a view").orAt(where);
    }
    CatalogEntry replaced = catalog.find(view).getOrNull();
    for (CatalogEntry used :
        Array.<CatalogEntry>narrow(analysis.views()).appendAll(analysis.tables())) {
      if (used == replaced) {
        throw new SqlException(
            "RECURSIVE_VIEW", "the view `" + view + "` would be defined by itself", where);
      }
      if (isTemporary(used.name()) && !isTemporary(view)) {
        throw new SqlException(
            "INVALID_TEMP_OBJ_REFERENCE",
            "a view that is not temporary cannot use `" + used.name() + "`, which is",
            where);
      }
    }
  }

  private void drop(ParsedStatement.DropEntry drop, QueryContext context) {
    if (drop.ifExists() && catalog.find(drop.name()).isEmpty()) {
      return;
    }
    CatalogEntry entry = catalog.require(drop.name(), context);
    if (drop.isView() && entry instanceof Table && !isTemporary(entry.name())) {
      throw new SqlException(
          "WRONG_COMMAND_FOR_OBJECT_TYPE",
          "`" + drop.name() + "` is a table; use DROP TABLE",
          drop.name().span());
    }
    catalog.requireOwn(entry, drop.name());
    catalog.forget(entry.name());
  }

  private static boolean isTemporary(TableName name) {
    return name.catalog().isEmpty();
  }
}
