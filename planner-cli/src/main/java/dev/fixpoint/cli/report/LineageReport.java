package dev.fixpoint.cli.report;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.fixpoint.analysis.ColumnOrigin;
import dev.fixpoint.analysis.Lineage;
import dev.fixpoint.cli.io.Json;
import dev.fixpoint.cli.io.TextTable;
import dev.fixpoint.cli.io.TextTable.Heading;
import dev.fixpoint.cli.script.Job;
import dev.fixpoint.cli.script.Report;
import dev.fixpoint.display.Style;
import dev.fixpoint.expr.Column;
import io.vavr.collection.Array;
import java.io.IOException;
import java.util.List;

/** The table columns behind each of a query's columns, and all that the query reads. */
public final class LineageReport implements Report {
  @Override
  public String text(Job job, Style style) {
    Array<Column> columns = job.query().analysis().columns();
    Lineage lineage = job.query().analysis().lineage();
    TextTable table = new TextTable(List.of(Heading.text("column"), Heading.text("sources")));
    for (int i = 0; i < columns.size(); i++) {
      addRows(table, columns.get(i).name(), lineage.sources().get(i));
    }
    addRows(table, "(all that is read)", lineage.reads());
    return table.render(style);
  }

  private static void addRows(TextTable table, String title, Array<ColumnOrigin> origins) {
    Array<String> names = origins.isEmpty() ? Array.of("(none)") : names(origins);
    for (int i = 0; i < names.size(); i++) {
      table.add(List.of(i == 0 ? title : "", names.get(i)));
    }
  }

  @Override
  public void writeFields(Job job, JsonGenerator json) throws IOException {
    Lineage lineage = job.query().analysis().lineage();
    Json.writeObjects(
        json,
        "columns",
        job.query().analysis().columns().zip(lineage.sources()),
        column -> {
          Columns.writeNameAndType(json, column._1());
          Json.writeStrings(json, "sources", names(column._2()));
        });
    Json.writeStrings(json, "reads", names(lineage.reads()));
  }

  private static Array<String> names(Array<ColumnOrigin> origins) {
    return origins.map(ColumnOrigin::toString);
  }
}
