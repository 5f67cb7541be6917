package dev.fixpoint.testkit.golden;

import io.vavr.collection.Array;
import java.util.ArrayList;
import java.util.List;

/**
 * A header, SQL and an expectation. Lines count from 0.
 *
 * @param sqlEnd the line after the SQL, where the separator is or belongs
 * @param end the line after the case
 */
public record GoldenCase(
    Header header, String sql, Array<String> expected, int start, int sqlEnd, int end) {
  public static final String SEPARATOR = "----";

  /** Cases end at a blank line. Between them, a line that starts with # is a comment. */
  public static Array<GoldenCase> parse(String fileName, List<String> lines) {
    List<GoldenCase> cases = new ArrayList<>();
    int line = 0;
    while (line < lines.size()) {
      if (lines.get(line).isBlank() || lines.get(line).startsWith("#")) {
        line++;
        continue;
      }
      try {
        GoldenCase next = parseAt(lines, line);
        cases.add(next);
        line = next.end;
      } catch (IllegalArgumentException e) {
        throw new IllegalArgumentException(fileName + ":" + (line + 1) + ": " + e.getMessage(), e);
      }
    }
    return Array.ofAll(cases);
  }

  private static GoldenCase parseAt(List<String> lines, int start) {
    Header header = Header.parse(lines.get(start));
    int end = start;
    while (end < lines.size() && !lines.get(end).isBlank()) {
      end++;
    }
    int separator = lines.subList(start, end).indexOf(SEPARATOR);
    int sqlEnd = separator < 0 ? end : start + separator;
    if (sqlEnd == start + 1) {
      throw new IllegalArgumentException("the case has no SQL");
    }
    if (header.directive() == Directive.SETUP && (separator >= 0 || !header.options().isEmpty())) {
      throw new IllegalArgumentException("setup takes no options and no expectation");
    }
    String sql = String.join("\n", lines.subList(start + 1, sqlEnd));
    Array<String> expected = Array.ofAll(lines.subList(Math.min(sqlEnd + 1, end), end));
    return new GoldenCase(header, sql, expected, start, sqlEnd, end);
  }
}
