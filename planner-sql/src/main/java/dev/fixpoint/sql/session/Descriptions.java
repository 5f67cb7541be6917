package dev.fixpoint.sql.session;

import dev.fixpoint.analysis.QueryContext;
import dev.fixpoint.analyzer.Analyzer;
import dev.fixpoint.catalog.AccessControl;
import dev.fixpoint.catalog.CatalogEntry;
import dev.fixpoint.catalog.Table;
import dev.fixpoint.catalog.TableColumn;
import dev.fixpoint.catalog.View;
import dev.fixpoint.diagnostic.Source;
import dev.fixpoint.diagnostic.Span;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.settings.Settings;
import dev.fixpoint.sql.command.Inquiry;
import dev.fixpoint.sql.command.PartitionSpec;
import dev.fixpoint.sql.parser.ParsedStatement.Name;
import dev.fixpoint.unresolved.UnresolvedRelation;
import io.vavr.collection.Array;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Answers what DESCRIBE and SHOW ask about one table or view, to a user who may read all of it. */
final class Descriptions {
  /** The properties that have clauses of their own. */
  private static final List<String> RESERVED = List.of("provider", "comment", "location");

  private final SessionCatalog catalog;
  private final Analyzer analyzer;
  private final boolean computesRows;

  Descriptions(SessionCatalog catalog, Analyzer analyzer, boolean computesRows) {
    this.catalog = catalog;
    this.analyzer = analyzer;
    this.computesRows = computesRows;
  }

  Answers describe(Inquiry.OfQuery inquiry, QueryContext context) {
    return listed(columnsOf(analyzer.analyze(inquiry.query(), context).plan()));
  }

  Answers describe(Inquiry.OfTable inquiry, QueryContext context) {
    CatalogEntry entry = catalog.require(inquiry.table(), context);
    Array<TableColumn> columns = readableColumns(entry, inquiry.table(), context);
    for (PartitionSpec spec : inquiry.partition()) {
      new Partitions(catalog.requireTable(inquiry.table(), context), catalog, context)
          .matching(spec);
    }
    return switch (inquiry.aspect()) {
      case COLUMNS ->
          columns.map(TableColumn::name).foldLeft(new Answers("col_name"), Answers::row);
      case CREATE_STATEMENT ->
          new Answers("createtab_stmt")
              .row(
                  entry instanceof View view
                      ? CreateStatements.of(view, columns, textOf(view, context))
                      : CreateStatements.of((Table) entry));
      case DESCRIPTION, EXTENDED_DESCRIPTION ->
          described(entry, columns, inquiry.aspect() != Inquiry.Aspect.DESCRIPTION, context);
    };
  }

  Answers describe(Inquiry.OfColumn inquiry, QueryContext context) {
    Array<TableColumn> columns =
        readableColumns(catalog.require(inquiry.table(), context), inquiry.table(), context);
    TableColumn column =
        columns.get(
            new ColumnPositions(columns.map(TableColumn::name), catalog, Span.NONE)
                .of(inquiry.column(), "UNRESOLVED_COLUMN"));
    return new Answers("info_name", "info_value")
        .row("col_name", column.name())
        .row("data_type", column.type().toString())
        .row("comment", column.comment().getOrElse("NULL"));
  }

  Answers properties(Inquiry.Properties inquiry, QueryContext context) {
    CatalogEntry entry = catalog.require(inquiry.table(), context);
    readableColumns(entry, inquiry.table(), context);
    Map<String, String> properties = plainProperties(entry);
    Answers answer = new Answers("key", "value");
    if (inquiry.key().isEmpty()) {
      properties.forEach(answer::row);
      return answer;
    }
    String key = inquiry.key().get();
    return answer.row(
        key,
        properties.getOrDefault(key, "Table " + entry.name() + " does not have property: " + key));
  }

  Answers partitions(Inquiry.Partitions inquiry, QueryContext context) {
    Name name = inquiry.table();
    Table table = catalog.requireTable(name, context);
    readableColumns(table, name, context);
    if (table.partitioning().isEmpty()) {
      throw new SqlException(
          "INVALID_PARTITION_OPERATION.PARTITION_SCHEMA_IS_EMPTY",
          "`" + name + "` is not partitioned",
          name.span());
    }
    Partitions partitions = new Partitions(table, catalog, context);
    Predicate<List<@Nullable Object>> isWanted =
        inquiry.partition().isEmpty()
            ? partition -> true
            : partitions.matching(inquiry.partition().get());
    Answers answer = new Answers("partition");
    if (computesRows) {
      if (table.partitionColumns().size() < table.partitioning().size()
          || !catalog.access().policyFor(context.user(), table.name()).isEmpty()) {
        throw SqlException.unsupported(
            "listing the partitions of a table with partition transforms or a policy");
      }
      partitions.all(table.rows()).stream()
          .filter(isWanted)
          .map(partitions::nameOf)
          .sorted()
          .forEach(answer::row);
    }
    return answer;
  }

  private Array<TableColumn> readableColumns(CatalogEntry entry, Name name, QueryContext context) {
    if (entry instanceof Table table) {
      catalog.access().requireReading(table, context.user(), name.span());
      return table.columns();
    }
    return columnsOf(
        analyzer.analyze(new UnresolvedRelation(name.parts(), name.span()), context).plan());
  }

  /** A view's text names what it reads, so it is only for a user who may read that too. */
  private String textOf(View view, QueryContext context) {
    if (catalog.settings().accessControl() == AccessControl.ALLOW_ALL) {
      return view.sql();
    }
    LogicalPlan query =
        catalog
            .settings()
            .reader()
            .under(view.settings().getOrElse(Settings.DEFAULT))
            .parseQuery(new Source("view", view.sql()));
    if (!analyzer
        .analyze(query, context.withDefaults(view.defaultCatalog(), view.defaultSchema()))
        .isValid()) {
      throw new SqlException(
          "ACCESS_DENIED", "this user may not read all that " + view.name() + " uses");
    }
    return view.sql();
  }

  private static Array<TableColumn> columnsOf(LogicalPlan plan) {
    return plan.output().map(column -> TableColumn.of(column.name(), column.type()));
  }

  private static Answers listed(Array<TableColumn> columns) {
    return addColumns(new Answers("col_name", "data_type", "comment"), columns);
  }

  private static Answers addColumns(Answers answer, Array<TableColumn> columns) {
    columns.forEach(
        column ->
            answer.row(column.name(), column.type().toString(), column.comment().getOrNull()));
    return answer;
  }

  private Answers described(
      CatalogEntry entry, Array<TableColumn> columns, boolean isExtended, QueryContext context) {
    Answers answer = listed(columns);
    if (entry instanceof Table table && !table.partitioning().isEmpty()) {
      addPartitioning(answer, table);
    }
    if (isExtended) {
      answer.row("", "", "").row("# Detailed Table Information", "", "");
      detailsOf(entry).forEach(detail -> answer.row(detail.getKey(), detail.getValue(), ""));
      if (entry instanceof View view) {
        answer
            .row("View Text", textOf(view, context), "")
            .row("View Schema Mode", CreateStatements.modeOf(view), "");
      }
    }
    Array<TableColumn> withDefaults = columns.filter(column -> column.defaultValue().isDefined());
    if (!withDefaults.isEmpty()) {
      answer.row("", "", "").row("# Column Default Values", "", "");
      withDefaults.forEach(
          column ->
              answer.row(column.name(), column.type().toString(), column.defaultValue().get()));
    }
    return answer;
  }

  private static void addPartitioning(Answers answer, Table table) {
    if (table.partitionColumns().size() == table.partitioning().size()) {
      answer.row("# Partition Information", "", "").row("# col_name", "data_type", "comment");
      addColumns(
          answer,
          table
              .partitionColumns()
              .flatMap(name -> table.columns().find(column -> column.name().equals(name))));
    } else {
      answer.row("", "", "").row("# Partitioning", "", "");
      table
          .partitioning()
          .forEachWithIndex((field, i) -> answer.row("Part " + i, field.toString(), ""));
    }
  }

  /** What the session knows of an entry besides its columns, under Spark's headings. */
  static Array<Map.Entry<String, String>> detailsOf(CatalogEntry entry) {
    Map<String, String> properties = propertiesOf(entry);
    Map<String, String> plain = plainProperties(entry);
    String type = properties.containsKey("location") ? "EXTERNAL" : "MANAGED";
    return Array.of(
            Map.entry("Catalog", entry.name().catalog()),
            Map.entry("Database", entry.name().schema()),
            Map.entry("Table", entry.name().name()),
            Map.entry("Type", entry instanceof View ? "VIEW" : type),
            Map.entry("Provider", properties.getOrDefault("provider", "")),
            Map.entry("Comment", properties.getOrDefault("comment", "")),
            Map.entry("Table Properties", plain.isEmpty() ? "" : plain.entrySet().toString()),
            Map.entry("Location", properties.getOrDefault("location", "")))
        .filter(detail -> !detail.getValue().isEmpty());
  }

  /** The properties without a clause of their own, by key, with credentials hidden. */
  static Map<String, String> plainProperties(CatalogEntry entry) {
    Map<String, String> plain = new TreeMap<>(propertiesOf(entry));
    RESERVED.forEach(plain::remove);
    plain.replaceAll(Answers::redacted);
    return plain;
  }

  private static Map<String, String> propertiesOf(CatalogEntry entry) {
    return entry instanceof Table table ? table.properties() : ((View) entry).properties();
  }
}
