package dev.fixpoint.sql.session;

import dev.fixpoint.analysis.QueryContext;
import dev.fixpoint.analyzer.Analyzer;
import dev.fixpoint.cast.Coercion;
import dev.fixpoint.catalog.Table;
import dev.fixpoint.catalog.TableColumn;
import dev.fixpoint.catalog.TableName;
import dev.fixpoint.diagnostic.Span;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.sql.command.ColumnDefinition;
import dev.fixpoint.sql.command.CreateTable;
import dev.fixpoint.sql.command.TableConstraint;
import dev.fixpoint.sql.parser.ParsedStatement.Name;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.unresolved.TableLayout;
import dev.fixpoint.unresolved.UnresolvedRelation;
import dev.fixpoint.unresolved.Written;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.HashMap;
import java.util.LinkedHashMap;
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

  StoredTable define(TableName name, CreateTable create, QueryContext context) {
    try {
      return create.source().isDefined()
          ? fromQuery(name, create, context)
          : stored(withoutRows(name, create, context), create, context);
    } catch (SqlException e) {
      throw e.orAt(create.name().span());
    }
  }

  private StoredTable fromQuery(TableName name, CreateTable create, QueryContext context) {
    LogicalPlan source = analyzer.analyze(create.source().get(), context).plan();
    Array<TableColumn> columns = columnsOf(source);
    Table table = create.layout().define(name, columns, catalog.isCaseSensitive());
    Array<Column> values =
        table.columns().map(column -> source.output().get(columns.indexOf(column)));
    return stored(table, create, context).plus(inserts.rows(values, source, context));
  }

  private Table withoutRows(TableName name, CreateTable create, QueryContext context) {
    if (create.like().isDefined()) {
      return copyOf(create.like().get(), name, create.layout(), context);
    }
    if (create.columns().isEmpty()) {
      throw new SqlException(
          "UNABLE_TO_INFER_SCHEMA", "a table needs columns, or a query to take them from");
    }
    if (create
        .columns()
        .exists(column -> column.generated().isDefined() || column.identity().isDefined())) {
      throw SqlException.unsupported("a generated column");
    }
    Table table =
        create
            .layout()
            .define(
                name, create.columns().map(ColumnDefinition::column), catalog.isCaseSensitive());
    for (TableConstraint constraint : create.constraints().sortBy(TableConstraint::kind)) {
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

  private StoredTable stored(Table table, CreateTable create, QueryContext context) {
    Map<String, Option<StoredTable.Default>> defaults = new HashMap<>();
    create
        .columns()
        .forEach(column -> defaults.put(column.name().last(), defaultOf(column, context)));
    return new StoredTable(
        table, table.columns().map(column -> defaults.getOrDefault(column.name(), Option.none())));
  }

  private Option<StoredTable.Default> defaultOf(ColumnDefinition column, QueryContext context) {
    if (column.defaultValue().isEmpty()) {
      return Option.none();
    }
    Expression written = column.defaultValue().get().parsed();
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
