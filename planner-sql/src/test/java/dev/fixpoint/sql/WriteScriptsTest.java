package dev.fixpoint.sql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fixpoint.cast.Casts;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.Column;
import dev.fixpoint.rule.PlanInvariants;
import io.vavr.collection.Array;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/**
 * Runs the scripts in {@code writes}, with and without the optimizer. A paragraph is one session
 * under a comment that names it, and each line a statement. What follows {@code ==>} is the
 * statement's rows, sorted, or the class of its error.
 */
class WriteScriptsTest {
  @TestFactory
  Stream<DynamicTest> scriptsGiveTheirAnswers() throws IOException {
    List<DynamicTest> tests = new ArrayList<>();
    try (Stream<Path> files = Files.list(Path.of("src/test/resources/writes"))) {
      for (Path file : files.sorted().toList()) {
        for (String paragraph : Files.readString(file).split("\n\n", -1)) {
          List<String> lines = paragraph.lines().toList();
          for (boolean optimizes : List.of(true, false)) {
            tests.add(
                DynamicTest.dynamicTest(
                    lines.get(0) + (optimizes ? "" : " (not optimized)"),
                    () -> check(lines.subList(1, lines.size()), optimizes)));
          }
        }
      }
    }
    return tests.stream();
  }

  private static void check(List<String> lines, boolean optimizes) {
    Session session = Planner.builder().listener(PlanInvariants::check).build().newSession();
    session.optimizeWrites(optimizes);
    for (String line : lines) {
      String[] parts = line.split(" ==> ", 2);
      assertThat(answer(session, parts[0]))
          .as(parts[0])
          .isEqualTo(parts.length == 2 ? parts[1] : "");
    }
  }

  private static String answer(Session session, String sql) {
    try {
      return session.execute(sql).map(WriteScriptsTest::rows).mkString();
    } catch (SqlException e) {
      return e.diagnostics().map(fault -> fault.errorClass().split("\\.", 2)[0]).mkString(" ");
    }
  }

  private static String rows(Query query) {
    Array<Column> columns = query.analyzed().output();
    return query
        .rows()
        .map(
            row ->
                columns
                    .zipWithIndex(
                        (column, i) ->
                            row.get(i) == null
                                ? "NULL"
                                : Casts.text(row.get(i), column.type(), query.settings()))
                    .mkString(","))
        .sorted()
        .mkString("[", " | ", "]");
  }
}
