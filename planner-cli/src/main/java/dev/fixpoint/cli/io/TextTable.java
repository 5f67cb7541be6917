package dev.fixpoint.cli.io;

import dev.fixpoint.display.DisplayText;
import dev.fixpoint.display.Style;
import java.util.ArrayList;
import java.util.List;

/** Rows of text in aligned columns, under a header. */
public final class TextTable {
  /** A column's title, and whether it holds numbers, which align to the right. */
  public record Heading(String title, boolean isNumeric) {
    public static Heading text(String title) {
      return new Heading(title, false);
    }

    public static Heading number(String title) {
      return new Heading(title, true);
    }
  }

  private final List<Heading> headings;
  private final List<List<String>> rows = new ArrayList<>();
  private final int[] widths;

  public TextTable(List<Heading> headings) {
    this.headings = headings;
    this.widths = new int[headings.size()];
    add(headings.stream().map(Heading::title).toList());
  }

  public void add(List<String> cells) {
    List<String> row = cells.stream().map(TextTable::printable).toList();
    for (int i = 0; i < widths.length; i++) {
      widths[i] = Math.max(widths[i], DisplayText.width(row.get(i)));
    }
    rows.add(row);
  }

  public String render(Style style) {
    List<String> dashes = new ArrayList<>();
    for (int width : widths) {
      dashes.add("-".repeat(width));
    }
    StringBuilder text = new StringBuilder(style.bold(line(rows.get(0)))).append('\n');
    text.append(style.faint(String.join("-+-", dashes))).append('\n');
    rows.subList(1, rows.size()).forEach(row -> text.append(line(row)).append('\n'));
    return text.toString();
  }

  private String line(List<String> row) {
    List<String> padded = new ArrayList<>();
    for (int i = 0; i < widths.length; i++) {
      String cell = row.get(i);
      String padding = " ".repeat(widths[i] - DisplayText.width(cell));
      padded.add(headings.get(i).isNumeric() ? padding + cell : cell + padding);
    }
    return String.join(" | ", padded).stripTrailing();
  }

  private static String printable(String cell) {
    return DisplayText.onOneLine(cell.replace("\n", "\\n").replace("\t", "\\t"));
  }
}
