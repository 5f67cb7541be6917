package dev.fixpoint.answers;

import dev.fixpoint.sql.Planner;
import dev.fixpoint.sql.Session;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * A file of {@code src/test/resources/answers}: expressions and queries, each with its answer.
 *
 * <pre>
 * upper('maß')  →  string: 'MASS'
 * SELECT k, x FROM l  →  int, string: 1, 'a' | NULL, 'n'
 * 7 / 0  →  DIVIDE_BY_ZERO
 * </pre>
 *
 * The arrow may start the next line. A line without one is set-up, and {@code #} starts a comment.
 * Rows stand in the order of their text, unless the query ends in ORDER BY. The answers are those
 * of Spark 4.3, except in {@code differences.txt} and where Spark departs from the standard.
 */
record AnswerTable(String name, List<String> setUp, List<Entry> entries) {
  private static final Path FOLDER = Path.of("src/test/resources/answers");
  private static final String ARROW = "  →  ";

  record Entry(String written, String answer) {
    String sql() {
      return written.matches("(SELECT|WITH) .*") ? written : "SELECT " + written;
    }

    boolean isOrdered() {
      return written.matches(".*ORDER BY [^()]*");
    }
  }

  static List<AnswerTable> all() {
    try (Stream<Path> files = Files.list(FOLDER)) {
      List<AnswerTable> tables = new ArrayList<>();
      for (Path file : files.sorted().toList()) {
        tables.add(parse(file.getFileName().toString(), Files.readString(file)));
      }
      return tables;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  Session open(Planner planner) {
    Session session = planner.newSession();
    setUp.forEach(session::execute);
    return session;
  }

  private static AnswerTable parse(String name, String text) {
    List<String> setUp = new ArrayList<>();
    List<Entry> entries = new ArrayList<>();
    for (String line : text.replace("\n" + ARROW, ARROW).lines().toList()) {
      String[] sides = line.split(ARROW, 2);
      if (sides.length == 2) {
        entries.add(new Entry(sides[0], sides[1]));
      } else if (!line.isBlank() && !line.startsWith("#")) {
        setUp.add(line);
      }
    }
    return new AnswerTable(name, setUp, entries);
  }
}
