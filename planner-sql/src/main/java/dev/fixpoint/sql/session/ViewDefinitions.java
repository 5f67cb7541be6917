package dev.fixpoint.sql.session;

import dev.fixpoint.analysis.Analysis;
import dev.fixpoint.analysis.QueryContext;
import dev.fixpoint.analyzer.Analyzer;
import dev.fixpoint.catalog.CatalogEntry;
import dev.fixpoint.catalog.TableName;
import dev.fixpoint.catalog.View;
import dev.fixpoint.diagnostic.Span;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.display.Counts;
import dev.fixpoint.expr.Column;
import dev.fixpoint.sql.command.CreateView;
import io.vavr.collection.Array;

/** Carries out CREATE VIEW. */
final class ViewDefinitions {
  private final SessionCatalog catalog;
  private final Entries entries;
  private final Analyzer analyzer;
  private final Analyzer outlineAnalyzer;

  ViewDefinitions(SessionCatalog catalog, Entries entries) {
    this.catalog = catalog;
    this.entries = entries;
    this.analyzer = new Analyzer(catalog.settings());
    this.outlineAnalyzer = new Analyzer(catalog.outlinedSettings());
  }

  void create(CreateView create, QueryContext context) {
    TableName name = catalog.placeOf(create.name(), create.visibility());
    if (!entries.mayCreate(name, create.name(), create.ifExists(), true)) {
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
            .withSettings(context.settings().get())
            .withColumns(columns),
        context.user());
  }

  private Array<View.ViewColumn> viewColumns(CreateView create, Array<Column> output) {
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
      if (Entries.isTemporary(used.name()) && !Entries.isTemporary(view)) {
        throw new SqlException(
            "INVALID_TEMP_OBJ_REFERENCE",
            "a view that is not temporary cannot use `" + used.name() + "`, which is",
            where);
      }
    }
  }
}
