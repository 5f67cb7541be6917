package dev.fixpoint.compare.run;

import dev.fixpoint.expr.Column;
import io.vavr.collection.Array;
import java.util.List;

/** Writes rows for a report. */
public final class RowText {
  private RowText() {}

  /** A title, then each row on an indented line. */
  public static String section(String title, Array<Column> columns, List<Row> rows) {
    return rows.isEmpty()
        ? title + ": none\n"
        : Array.ofAll(rows)
            .map(row -> "  " + of(columns, row) + "\n")
            .mkString(title + ":\n", "", "");
  }

  public static String of(Array<Column> columns, Row row) {
    return row.literals(columns).mkString("(", ", ", ")");
  }
}
