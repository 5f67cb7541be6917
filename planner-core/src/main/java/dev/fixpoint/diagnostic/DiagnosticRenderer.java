package dev.fixpoint.diagnostic;

import dev.fixpoint.display.DisplayText;
import dev.fixpoint.display.Style;
import io.vavr.collection.Array;

/**
 * Writes a fault for a person to read.
 *
 * <pre>
 * report.sql:3:8: UNRESOLVED_COLUMN: no column `scroe` here
 *  3 | SELECT scroe FROM student JOIN exam ON id = studentId
 *    |        ^^^^^ did you mean `exam.score`?
 * </pre>
 */
public final class DiagnosticRenderer {
  public static final DiagnosticRenderer PLAIN = new DiagnosticRenderer(Style.PLAIN);

  /** For a terminal that understands ANSI escape sequences. */
  public static final DiagnosticRenderer COLOURED = new DiagnosticRenderer(Style.COLOURED);

  private static final int SUGGESTIONS_SHOWN = 3;

  /** Generated SQL can be one line of megabytes, so a long line is cut to these many characters. */
  private static final int LINE_SHOWN = 160;

  private final Style style;

  private DiagnosticRenderer(Style style) {
    this.style = style;
  }

  /** Lines that each end in a line feed. A fault inside a view is followed by the view's uses. */
  public String render(Diagnostic fault) {
    StringBuilder text = new StringBuilder(position(fault.span()));
    text.append(style.red(fault.errorClass())).append(": ");
    fault.message().lines().forEach(line -> text.append(DisplayText.onOneLine(line)).append('\n'));
    text.append(excerpt(fault.span(), hint(fault.suggestions())));
    for (Span use : fault.viewUses()) {
      text.append(position(use)).append("in the view used here\n").append(excerpt(use, ""));
    }
    return text.toString();
  }

  private String position(Span span) {
    return span.isKnown() ? style.bold(DisplayText.onOneLine(span + ":")) + " " : "";
  }

  private String hint(Array<String> suggestions) {
    if (suggestions.isEmpty()) {
      return "";
    }
    Array<String> names = suggestions.take(SUGGESTIONS_SHOWN).map(DiagnosticRenderer::quoted);
    String leading = names.size() == 1 ? "" : names.init().mkString(", ") + " or ";
    return " " + style.green("did you mean " + leading + names.last() + "?");
  }

  private static String quoted(String name) {
    return DisplayText.onOneLine(name.contains("`") ? name : "`" + name + "`");
  }

  /** The span's first line, with the span underlined. */
  private String excerpt(Span span, String hint) {
    if (!span.isKnown()) {
      return hint.isEmpty() ? "" : hint + "\n";
    }
    String text = span.source().text();
    int first = lineEdge(text, span.start(), -1);
    int last = lineEdge(text, span.start(), 1);
    int[] line = text.substring(first, last).codePoints().toArray();
    int start = text.codePointCount(first, span.start());
    int from = Math.max(0, Math.min(start - LINE_SHOWN / 2, line.length - LINE_SHOWN));
    int to = Math.min(line.length, from + LINE_SHOWN);
    int end = Math.min(to, start + text.codePointCount(span.start(), Math.min(span.end(), last)));
    String before = (from > 0 ? "…" : "") + printable(line, from, start);
    String marked = printable(line, start, end);
    String after = printable(line, end, to) + (to < line.length ? "…" : "");
    String number = Integer.toString(span.line());
    String underline = style.red("^".repeat(Math.max(1, DisplayText.width(marked))));
    return row(number, before + marked + after)
        + row(
            " ".repeat(number.length()), " ".repeat(DisplayText.width(before)) + underline + hint);
  }

  /** Where the line ends in one direction, or else a place beyond all that can be shown of it. */
  private static int lineEdge(String text, int offset, int direction) {
    int edge = offset;
    for (int steps = 0; steps < 4 * LINE_SHOWN; steps++) {
      int next = direction < 0 ? edge - 1 : edge;
      if (next < 0
          || next >= text.length()
          || text.charAt(next) == '\n'
          || text.charAt(next) == '\r') {
        break;
      }
      edge += direction;
    }
    return edge;
  }

  private String row(String margin, String text) {
    return style.faint(" " + margin + " |") + " " + text + "\n";
  }

  private static String printable(int[] codePoints, int from, int to) {
    return DisplayText.onOneLine(new String(codePoints, from, to - from).replace("\t", "    "));
  }
}
