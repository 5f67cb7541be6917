package dev.fixpoint.cli.lineage;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.fixpoint.analysis.ColumnLineage;
import dev.fixpoint.analysis.ColumnOrigin;
import dev.fixpoint.analysis.Dataflow;
import dev.fixpoint.analysis.Lineage;
import dev.fixpoint.analysis.LineageInput;
import dev.fixpoint.catalog.Table;
import dev.fixpoint.catalog.TableName;
import dev.fixpoint.cli.io.JsonOutput;
import dev.fixpoint.cli.io.TextTable;
import dev.fixpoint.cli.io.TextTable.Heading;
import dev.fixpoint.cli.script.Job;
import dev.fixpoint.cli.script.Report;
import dev.fixpoint.display.Style;
import dev.fixpoint.write.TableWrite;
import dev.fixpoint.write.Write;
import io.vavr.collection.Array;
import java.io.IOException;
import java.util.List;
import java.util.Set;

/** The table columns behind each column of a query or a write, and all that it reads. */
public final class LineageReport implements Report {
  static Lineage lineageOf(Job job) {
    return job.query().analysis().lineage(job.context().deadline());
  }

  /** The tables that the statement reads or writes, and whose columns are only assumed. */
  static Array<Table> assumedTables(Lineage lineage) {
    Array<Table> targets =
        lineage
            .dataflows()
            .flatMap(Dataflow::write)
            .filter(TableWrite.class::isInstance)
            .map(write -> ((TableWrite) write).table());
    return lineage
        .tables()
        .appendAll(targets)
        .filter(Table::isAssumed)
        .distinctBy(Table::name)
        .sortBy(table -> table.name().toString());
  }

  @Override
  public boolean coversWrites() {
    return true;
  }

  @Override
  public String text(Job job, Style style) {
    Lineage lineage = lineageOf(job);
    TextTable table = new TextTable(List.of(Heading.text("column"), Heading.text("sources")));
    for (Dataflow flow : lineage.dataflows()) {
      String prefix =
          flow.write().map(write -> Dataset.writtenBy(write).name() + ".").getOrElse("");
      flow.columns().forEach(column -> addRows(table, prefix + column.name(), fieldsOf(column)));
      if (flow.columns().isEmpty()) {
        flow.write().forEach(write -> table.add(List.of(prefix + "*", "(rows are deleted)")));
      }
    }
    Array<String> reads = names(lineage.reads());
    Set<TableName> named = lineage.reads().map(origin -> origin.table().name()).toJavaSet();
    Array<Table> rowsOnly = lineage.tables().filter(each -> !named.contains(each.name()));
    addRows(table, "(all that is read)", reads.appendAll(tableNames(rowsOnly)));
    Array<Table> assumed = assumedTables(lineage);
    if (!assumed.isEmpty()) {
      addRows(table, "(assumed)", tableNames(assumed));
    }
    return table.render(style);
  }

  static void addRows(TextTable table, String title, Array<String> sources) {
    Array<String> names = sources.isEmpty() ? Array.of("(none)") : sources;
    for (int i = 0; i < names.size(); i++) {
      table.add(List.of(i == 0 ? title : "", names.get(i)));
    }
  }

  @Override
  public void writeFields(Job job, JsonGenerator json) throws IOException {
    Lineage lineage = lineageOf(job);
    Array<Dataflow> flows = lineage.dataflows();
    writeDataflow(json, flows.head());
    if (flows.size() > 1) {
      JsonOutput.writeObjects(json, "targets", flows, flow -> writeDataflow(json, flow));
    }
    JsonOutput.writeStrings(json, "reads", names(lineage.reads()));
    JsonOutput.writeStrings(json, "tables", tableNames(lineage.tables()));
    Array<Table> assumed = assumedTables(lineage);
    if (!assumed.isEmpty()) {
      JsonOutput.writeStrings(json, "assumed", tableNames(assumed));
    }
  }

  private static void writeDataflow(JsonGenerator json, Dataflow flow) throws IOException {
    for (Write write : flow.write()) {
      Dataset target = Dataset.writtenBy(write);
      json.writeStringField(
          switch (target.kind()) {
            case TABLE -> "writes";
            case VIEW -> "view";
            case DIRECTORY -> "directory";
          },
          target.name());
    }
    JsonOutput.writeObjects(
        json,
        "columns",
        flow.columns(),
        column -> {
          json.writeStringField("name", column.name());
          json.writeStringField("type", column.type().name());
          JsonOutput.writeStrings(json, "sources", names(column.sources()));
          JsonOutput.writeStrings(json, "sourceFields", fieldsOf(column));
        });
  }

  private static Array<String> fieldsOf(ColumnLineage column) {
    return column.inputs().map(LineageInput::path).distinct();
  }

  private static Array<String> names(Array<ColumnOrigin> origins) {
    return origins.map(ColumnOrigin::toString);
  }

  private static Array<String> tableNames(Array<Table> tables) {
    return tables.map(table -> table.name().toString());
  }
}
