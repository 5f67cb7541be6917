package dev.fixpoint.cli.report;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.fixpoint.cli.io.TextTable;
import dev.fixpoint.cli.io.TextTable.Heading;
import dev.fixpoint.cli.script.Job;
import dev.fixpoint.cli.script.Report;
import dev.fixpoint.display.Style;
import dev.fixpoint.expr.Column;
import dev.fixpoint.tree.support.BoundedText;
import java.io.IOException;
import java.util.List;

/** A query's output columns. */
public final class CheckReport implements Report {
  @Override
  public String text(Job job, Style style) {
    TextTable table = new TextTable(List.of(Heading.text("column"), Heading.text("type")));
    long characters = 0;
    for (Column column : Columns.ofResult(job.query())) {
      String type = column.type().name();
      characters += type.length();
      BoundedText.requireFits(characters);
      job.context().deadline().check();
      table.add(List.of(column.name(), type));
    }
    return table.render(style);
  }

  @Override
  public void writeFields(Job job, JsonGenerator json) throws IOException {
    Columns.write(json, Columns.ofResult(job.query()));
  }
}
