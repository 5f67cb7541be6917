package dev.fixpoint.embedding;

import static dev.fixpoint.embedding.School.faults;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.fixpoint.analysis.Analysis;
import dev.fixpoint.analysis.QueryContext;
import dev.fixpoint.catalog.AccessControl;
import dev.fixpoint.catalog.Catalog;
import dev.fixpoint.catalog.MemoryCatalog;
import dev.fixpoint.catalog.TableName;
import dev.fixpoint.catalog.View;
import dev.fixpoint.diagnostic.Diagnostic;
import dev.fixpoint.diagnostic.DiagnosticRenderer;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.sql.Catalogs;
import dev.fixpoint.sql.Planner;
import dev.fixpoint.sql.Session;
import dev.fixpoint.type.StructField;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AccessControlTest {
  private static final QueryContext AS_KIM = QueryContext.DEFAULT.withUser("kim");

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          SELECT count(*) FROM student                                      | student()
          SELECT name FROM student WHERE false AND age > 1 ORDER BY city    | student(name,age,city)
          SELECT 1 FROM student JOIN club USING (id)                        | student(id) club(id)
          SELECT 1 FROM student NATURAL JOIN club                           | student(id) club(id)
          SELECT 1 FROM (SELECT * FROM club)                                | club(id,title)
          SELECT * EXCEPT (title) FROM club                                 | club(id)
          TABLE club                                                        | club(id,title)
          SELECT b FROM club AS c(a, b)                                     | club(title)
          SELECT a.name FROM student a JOIN student b ON a.id = b.age       | student(id,name,age)
          SELECT 1 FROM club WHERE EXISTS (SELECT 1 FROM exam WHERE score = id) | club(id) exam(score)
          SELECT 1 FROM club PIVOT (count(*) FOR id IN (1))                 | club(id,title)
          SELECT name FROM adult                                            | adult:student(id,name,age) adult(name)
          """)
  void isToldEachColumnWhereverItIsUsed(String sql, String expected) {
    List<String> asked = new ArrayList<>();
    Planner planner =
        with(
            access -> {
              assertThat(access.user()).isEqualTo("kim");
              String reader = access.view().map(view -> view.name() + ":").getOrElse("");
              return asked.add(
                  reader + access.table().name() + access.columns().mkString("(", ",", ")"));
            });
    assertThat(faults(planner.analyze(sql, AS_KIM))).isEmpty();
    assertThat(String.join(" ", asked)).isEqualTo(expected);
  }

  @Test
  void aDenialIsAnErrorAtTheTable() {
    Analysis analysis =
        with(access -> !access.columns().contains("age"))
            .analyze("SELECT name FROM student WHERE age > 1", AS_KIM);
    assertThat(faults(analysis)).containsExactly("ACCESS_DENIED student");
    assertThat(analysis.diagnostics().head().message()).contains("kim");
  }

  @Test
  void aViewReadsWhatItsUserMayNot() {
    Planner planner =
        with(access -> access.view().isDefined() || access.table().name().equals("adult"));
    assertThat(faults(planner.analyze("SELECT name FROM adult", AS_KIM))).isEmpty();
    assertThat(faults(planner.analyze("SELECT 1 FROM adult, student", AS_KIM)))
        .containsExactly("ACCESS_DENIED student");
  }

  @Test
  void aPlanThatWasAnalyzedBeforeIsCheckedAgain() {
    LogicalPlan analyzed = School.PLANNER.analyze("SELECT name FROM student WHERE age > 1").plan();
    assertThat(
            with(access -> !access.columns().contains("age")).analyze(analyzed, AS_KIM).isValid())
        .isFalse();
    assertThat(
            with(access -> !access.columns().contains("city")).analyze(analyzed, AS_KIM).isValid())
        .isTrue();
  }

  @Test
  void nothingHiddenIsSuggestedOrNamed() {
    Planner planner =
        with(
            access -> !access.columns().contains("score") && !access.table().name().equals("club"));
    for (String sql :
        List.of(
            "SELECT scroe FROM exam",
            "SELECT 1 FROM clbu",
            "SELECT titel FROM club",
            "SELECT * FROM exam",
            "SELECT scroe FROM (SELECT * FROM exam)")) {
      assertThat(planner.analyze(sql, AS_KIM).diagnostics())
          .isNotEmpty()
          .allSatisfy(
              fault ->
                  assertThat(fault.message() + fault.suggestions())
                      .doesNotContain("score", "title"))
          .allSatisfy(fault -> assertThat(fault.suggestions()).doesNotContain("club"));
    }
    assertThat(
            planner.analyze("SELECT subjcet FROM exam", AS_KIM).diagnostics().head().suggestions())
        .containsExactly("exam.subject");
  }

  @Test
  void aSessionsViewReadsNoMoreThanItsCreatorMay() {
    Session session =
        with(access -> access.view().isDefined() || !access.table().equals(TableName.of("exam")))
            .newSession();
    session.execute(
        """
        CREATE TEMP VIEW exam AS SELECT 1 AS score;
        CREATE TEMP VIEW scores AS SELECT score FROM exam;
        TABLE scores;
        DROP VIEW exam""");
    assertThatThrownBy(() -> session.execute("TABLE scores")).hasMessageContaining("ACCESS_DENIED");
  }

  @Test
  void aSessionsCommandsRevealNothingHidden() {
    Session session = with(access -> !access.table().name().equals("club")).newSession();
    assertThatThrownBy(() -> session.execute("CREATE TABLE copy LIKE club"))
        .hasMessageContaining("ACCESS_DENIED");
    assertThat(suggestionsFor("DROP TABLE clbu", session)).isEmpty();
    assertThat(suggestionsFor("INSERT INTO exma VALUES (1)", session)).containsExactly("exam");
  }

  private static Iterable<String> suggestionsFor(String script, Session session) {
    return catchThrowableOfType(SqlException.class, () -> session.execute(script))
        .diagnostic()
        .suggestions();
  }

  private static Planner with(AccessControl control) {
    return School.builder().accessControl(control).build();
  }

  private static final Catalog STAFF =
      Catalogs.fromDdl(
          """
          CREATE TABLE emp (id INT, secret STRING, vault STRUCT<combination: INT>);

          CREATE VIEW plain AS SELECT id, secret FROM emp""");

  private static Planner denying(String... names) {
    List<String> denied = List.of(names);
    MemoryCatalog faulty =
        new MemoryCatalog()
            .put(View.of(TableName.of("typo"), "SELECT idd FROM emp WHERE secret = 'needle'"))
            .put(View.of(TableName.of("garbled"), "SELECT secret FROM emp WHERE 'needle' = = 1"));
    return Planner.builder()
        .catalog(STAFF)
        .catalog(faulty)
        .accessControl(
            access ->
                access.view().isDefined()
                    || !access.columns().append(access.table().name()).exists(denied::contains))
        .build();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT * FROM emp GROUP BY id",
        "SELECT CAST(struct(*) AS INT) FROM emp",
        "SELECT vault.combinaton FROM emp",
        "SELECT * FROM emp UNION SELECT 1, array(1), 2",
        "SELECT c.nothing FROM emp AS e(a, b, c)",
        "FROM emp |> EXTEND 1 AS x |> SELECT * EXCEPT (y)"
      })
  void aDenialHidesEveryOtherFaultAndAnswer(String sql) {
    Analysis analysis = denying("secret", "vault").analyze(sql, AS_KIM);
    assertThat(analysis.diagnostics().map(Diagnostic::errorClass)).containsExactly("ACCESS_DENIED");
    assertThat(shown(analysis)).doesNotContain("secret", "combination");
    assertThat(analysis.tables()).isEmpty();
    for (int offset = 0; offset < sql.length(); offset++) {
      assertThat(analysis.expressionAt(offset)).isEmpty();
      assertThat(analysis.rowTypeAt(offset)).isEmpty();
      assertThat(analysis.scopeAt(offset)).isEmpty();
    }
  }

  @ParameterizedTest
  @CsvSource({
    "typo, typo, ACCESS_DENIED",
    "typo, secret, UNRESOLVED_COLUMN",
    "typo, emp, UNRESOLVED_COLUMN",
    "garbled, garbled, ACCESS_DENIED",
    "garbled, secret, PARSE_SYNTAX_ERROR"
  })
  void aFaultShowsNoTextOfAViewOverWhatIsDenied(String view, String denied, String errorClass) {
    Analysis analysis = denying(denied).analyze("SELECT 1 FROM " + view, AS_KIM);
    assertThat(faults(analysis)).containsExactly(errorClass + " " + view);
    assertThat(shown(analysis)).doesNotContain("secret", "needle", "emp");
  }

  @Test
  void aFaultShowsTheTextOfAViewOverWhatIsAllowed() {
    assertThat(shown(denying("other").analyze("TABLE typo", AS_KIM))).contains("needle");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "SELECT id FROM emp | id",
        "SELECT id FROM plain | id",
        "SELECT a FROM emp AS e(a, b, c) | a"
      })
  void anAllowedQueryListsNoDeniedColumn(String sql, String expected) {
    Analysis analysis = denying("secret", "vault").analyze(sql, AS_KIM);
    assertThat(analysis.scopeAt(7).get().fields().map(field -> field.column().name()))
        .containsExactly(expected);
    assertThat(analysis.rowTypeAt(sql.length() - 1).get().fields().map(StructField::name))
        .containsExactly(expected);
  }

  @Test
  void aSubquerysOuterScopeListsNoDeniedColumn() {
    String sql = "SELECT (SELECT 42) FROM emp";
    assertThat(
            denying("secret", "vault")
                .analyze(sql, AS_KIM)
                .scopeAt(sql.indexOf("42"))
                .get()
                .outer()
                .get()
                .fields())
        .hasSize(1);
  }

  private static String shown(Analysis analysis) {
    return analysis.diagnostics().map(DiagnosticRenderer.PLAIN::render).mkString();
  }
}
