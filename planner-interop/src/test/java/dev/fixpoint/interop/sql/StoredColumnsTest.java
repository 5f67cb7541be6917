package dev.fixpoint.interop.sql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fixpoint.interop.TestDatabase;
import dev.fixpoint.interop.jdbc.JdbcCatalog;
import dev.fixpoint.sql.Planner;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Plans against a database's own tables, and runs the result there. */
final class StoredColumnsTest {
  @Test
  @Tag("engines")
  void theManualsExampleRuns() throws SQLException {
    try (Connection connection = TestDatabase.POSTGRES.open()) {
      TestDatabase.execute(
          connection,
          "CREATE TABLE exam (student text, score int); INSERT INTO exam VALUES ('ann', 7), ('ann', 8), ('Bob', 5), (NULL, 2)");
      List<String> lines = new ArrayList<>();

      Planner planner = Planner.builder().catalog(JdbcCatalog.of(connection)).build();
      String query =
          "SELECT student, sum(score) / count(*) AS mean FROM exam GROUP BY ALL ORDER BY 1";
      String sql = SqlDialect.postgres().write(planner.optimize(planner.analyze(query).plan()));
      try (Statement statement = connection.createStatement();
          ResultSet rows = statement.executeQuery(sql)) {
        while (rows.next()) {
          lines.add(rows.getString("student") + " " + rows.getDouble("mean"));
        }
      }

      assertThat(lines).containsExactly("null 2.0", "Bob 5.0", "ann 7.5");
    }
  }

  @Test
  @Tag("engines")
  void aCharColumnKeepsItsBlanks() throws SQLException {
    assertThat(
            rows(
                JdbcEngine.postgres(),
                "CREATE TABLE t (c char(4), n numeric(3,-2)); INSERT INTO t VALUES ('ab', 1200)",
                "SELECT c || '|', length(c), n / 7 FROM t WHERE c LIKE 'ab _'"))
        .containsExactly(List.of("ab  |", "4", "171.428571"));
  }

  @Test
  void anUnsignedColumnIsWidenedBeforeItIsUsed() throws SQLException {
    assertThat(
            rows(
                JdbcEngine.duckDb(),
                "CREATE TABLE t (u UINTEGER, odd UUID); INSERT INTO t VALUES (3, NULL)",
                "SELECT u - 5, -u FROM t"))
        .containsExactly(List.of("-2", "-3"));
  }

  private static List<List<String>> rows(JdbcEngine engine, String setUp, String query) {
    try {
      engine.execute(setUp);
      Planner planner = Planner.builder().catalog(JdbcCatalog.of(engine.connection())).build();
      return engine.run(planner.analyze(query).plan()).rows();
    } finally {
      engine.close();
    }
  }
}
