package dev.fixpoint.sql.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.fixpoint.diagnostic.Diagnostic;
import dev.fixpoint.diagnostic.Source;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.sql.Planner;
import dev.fixpoint.sql.Session;
import dev.fixpoint.sql.Statement;
import io.vavr.collection.Array;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CommandSyntaxTest {
  private static final Planner PLANNER = Planner.builder().build();

  /** The statements of the resource, by the heading above them. */
  private static Map<String, List<String>> statements() throws IOException {
    Map<String, List<String>> byKind = new LinkedHashMap<>();
    try (InputStream in = CommandSyntaxTest.class.getResourceAsStream("/commands/accepted.txt")) {
      List<String> section = new ArrayList<>();
      for (String line : new String(in.readAllBytes(), StandardCharsets.UTF_8).lines().toList()) {
        if (line.startsWith("[")) {
          section = new ArrayList<>();
          byKind.put(line.substring(1, line.length() - 1), section);
        } else {
          section.add(line);
        }
      }
    }
    return byKind;
  }

  @TestFactory
  List<DynamicTest> eachStatementPassesAndHasItsKind() throws IOException {
    Map<String, List<String>> byKind = statements();
    String setup = String.join(";\n", byKind.remove("setup"));
    List<DynamicTest> tests = new ArrayList<>();
    byKind.forEach(
        (kind, section) ->
            section.forEach(sql -> tests.add(dynamicTest(sql, () -> check(setup, sql, kind)))));
    return tests;
  }

  private static void check(String setup, String sql, String kind) {
    Session session = PLANNER.newSessionWithoutRows();
    session.execute(setup);
    Statement statement = session.split(new Source("test", sql)).iterator().next();
    assertThat(statement.kind()).containsExactly(kind);
    session.execute(sql);
  }

  @Test
  void aStatementThatIsCutShortPassesOrFailsWithAClassAndAPosition() throws IOException {
    Map<String, List<String>> byKind = statements();
    String setup = String.join(";\n", byKind.remove("setup"));
    Session session = PLANNER.newSession();
    for (String sql : Array.ofAll(byKind.values()).flatMap(section -> section)) {
      for (int end = sql.indexOf(' '); end > 0; end = sql.indexOf(' ', end + 1)) {
        try {
          session.execute(sql.substring(0, end));
          session = PLANNER.newSession();
          session.execute(setup);
        } catch (SqlException e) {
          assertThat(e.errorClass()).as(sql).isNotEqualTo("INTERNAL_ERROR");
          assertThat(e.diagnostic().spanInStatement().isKnown()).as(sql).isTrue();
        }
      }
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '#',
      textBlock =
          """
          VACUUM t RETAIN 5 DAYS                   | PARSE_SYNTAX_ERROR      | DAYS
          OPTIMIZE t ZORDR BY (a)                  | PARSE_SYNTAX_ERROR      | ZORDR
          ALTER TABLE t RENAM TO u                 | PARSE_SYNTAX_ERROR      | RENAM
          SET some key = 1                         | INVALID_SET_SYNTAX      | some key = 1
          OPTIMIZE u                               | TABLE_OR_VIEW_NOT_FOUND | u
          OPTIMIZE t ZORDER BY (b)                 | UNRESOLVED_COLUMN       | b
          OPTIMIZE t WHERE b = 1                   | UNRESOLVED_COLUMN       | b
          VACUUM v                                 | EXPECT_TABLE_NOT_VIEW   | v
          ANALYZE TABLE t COMPUTE STATISTICS FOR COLUMNS b | UNRESOLVED_COLUMN | b
          LOAD DATA INPATH '/x' INTO TABLE t PARTITION (a = 1) | PARTITIONS_NOT_FOUND | a
          GRANT SELECT ON SCHEMA nowhere TO ann    | SCHEMA_NOT_FOUND        | nowhere
          ALTER TABLE t SET ROW FILTER f ON (a)    | UNSUPPORTED_FEATURE     | SET ROW FILTER
          ALTER TABLE t ALTER COLUMN a SET MASK f  | UNSUPPORTED_FEATURE     | SET MASK
          CREATE TABLE u (a INT) WITH ROW FILTER f ON (a) | UNSUPPORTED_FEATURE | WITH ROW FILTER
          """)
  void aFaultHasItsClassAndItsPlace(String sql, String errorClass, String text) {
    Session session = PLANNER.newSessionWithoutRows();
    session.execute("CREATE TABLE t (a INT); CREATE VIEW v AS TABLE t");
    Diagnostic fault =
        catchThrowableOfType(SqlException.class, () -> session.execute(sql)).diagnostic();
    assertThat(fault.errorClass()).isEqualTo(errorClass);
    assertThat(fault.span().text()).isEqualTo(text);
  }
}
