package dev.fixpoint.embedding;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.fixpoint.analysis.Analysis;
import dev.fixpoint.analysis.QueryContext;
import dev.fixpoint.catalog.AccessControl;
import dev.fixpoint.catalog.Policy;
import dev.fixpoint.catalog.TableName;
import dev.fixpoint.diagnostic.DiagnosticRenderer;
import dev.fixpoint.diagnostic.Source;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.rule.RuleListener;
import dev.fixpoint.sql.Catalogs;
import dev.fixpoint.sql.Planner;
import dev.fixpoint.sql.Session;
import dev.fixpoint.sql.Statement;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PoliciesTest {
  private static final QueryContext AS_KIM = QueryContext.DEFAULT.withUser("kim");
  private static final String SCRIPT =
      """
      CREATE TABLE emp (id INT, dept INT, note STRING, pay INT);
      CREATE TABLE grants (who STRING, dept INT);
      CREATE VIEW everyone AS SELECT id, pay FROM emp WHERE id > 0;
      INSERT INTO emp VALUES (1, 1, '7', 120), (2, 2, 'hidden', 250), (3, 1, '8', 390);
      INSERT INTO grants VALUES ('kim', 1), ('lee', 2)""";
  private static final Policy OWN_DEPARTMENT =
      Policy.NONE
          .withRowFilter("dept IN (SELECT dept FROM grants WHERE who = current_user())")
          .withMask("PAY", "pay div 100 * 100");

  /** Holds all but the user without a name to a policy on emp. */
  private record Hook(Policy policy, AccessControl rights) implements AccessControl {
    @Override
    public boolean allows(Access access) {
      return access.user().isEmpty() || rights.allows(access);
    }

    @Override
    public Policy policyFor(String user, TableName table) {
      return !user.isEmpty() && table.name().equals("emp") ? policy : Policy.NONE;
    }
  }

  private Session session = sessionUnder(OWN_DEPARTMENT, access -> true);

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          SELECT id, pay FROM emp                                                      | [1, 100][3, 300]
          TABLE everyone                                                               | [1, 100][3, 300]
          SELECT id FROM emp WHERE pay = 120                                           | ''
          SELECT id FROM emp WHERE CAST(note AS INT) > 7                               | [3]
          SELECT (SELECT count(*) FROM emp e WHERE e.dept = g.dept) FROM grants g      | [0][2]
          WITH grants AS (SELECT current_user() who, 2 dept) SELECT id FROM emp        | [1][3]
          SELECT count(*) FROM emp a, everyone b, everyone c                           | [8]
          """)
  void aQuerySeesOnlyWhatThePolicyShows(String sql, String rows) {
    assertThat(run(sql, AS_KIM)).isEqualTo(rows);
  }

  @Test
  void aTemporaryViewCannotStandInForWhatAPolicyReads() {
    run("CREATE TEMP VIEW grants AS SELECT 'kim' AS who, 2 AS dept", AS_KIM);
    assertThat(run("SELECT id FROM emp", AS_KIM)).isEqualTo("[1][3]");
  }

  @Test
  void aSessionsTableCannotStandInForWhatAPolicyReads() {
    session =
        Planner.builder()
            .catalog(Catalogs.fromDdl(SCRIPT))
            .accessControl(new Hook(OWN_DEPARTMENT, access -> true))
            .build()
            .newSession();
    for (String create :
        List.of("CREATE TABLE", "CREATE OR REPLACE TABLE", "CREATE OR REPLACE VIEW")) {
      assertThatThrownBy(() -> run(create + " grants AS SELECT 'kim' AS who, 2 AS dept", AS_KIM))
          .isInstanceOf(SqlException.class);
    }
    assertThat(run("SELECT id FROM emp", AS_KIM)).isEqualTo("[1][3]");
  }

  @Test
  void aViewThatAPolicyReadsIsNotHandedToTheUser() {
    session =
        sessionUnder(
            Policy.NONE.withRowFilter("id = (SELECT min(id) FROM everyone)"), access -> true);
    assertThat(run("SELECT v.id FROM emp, everyone v", AS_KIM)).isEqualTo("[1]");
  }

  @Test
  void aFunctionThatAPolicyCallsIsNotHandedToTheUser() {
    session =
        sessionUnder(
            Policy.NONE.withRowFilter("id <= (SELECT n FROM counted) - 2"), access -> true);
    session.execute(
        """
        CREATE FUNCTION heads() RETURNS BIGINT RETURN (SELECT count(*) FROM emp);
        CREATE VIEW counted AS SELECT heads() AS n""");
    assertThat(run("SELECT n FROM emp, counted", AS_KIM)).isEqualTo("[1]");
  }

  @Test
  void whatAPolicyReadsNeedsNoRight() {
    session =
        sessionUnder(
            OWN_DEPARTMENT,
            access ->
                !access.table().name().equals("grants") && !access.columns().contains("dept"));
    assertThat(run("SELECT id FROM emp", AS_KIM)).isEqualTo("[1][3]");
    run("DELETE FROM emp WHERE id < 3", AS_KIM);
    assertThatThrownBy(() -> run("SELECT dept FROM emp", AS_KIM))
        .hasMessageContaining("ACCESS_DENIED");
    assertThatThrownBy(() -> run("SELECT 1 FROM emp, grants", AS_KIM))
        .hasMessageContaining("ACCESS_DENIED");
  }

  @Test
  void aFaultyPolicyShowsNoRowAndNoText() {
    for (Policy policy :
        List.of(
            Policy.NONE.withRowFilter("needle = 1"),
            Policy.NONE.withRowFilter("'needle' = = 1"),
            Policy.NONE.withRowFilter("count('needle') > 0"),
            Policy.NONE.withMask("needle", "0"),
            Policy.NONE.withMask("pay", "array('needle')"))) {
      Analysis analysis =
          sessionUnder(policy, access -> true).planner().analyze("TABLE emp", AS_KIM);
      assertThat(School.faults(analysis)).containsExactly("INVALID_POLICY emp");
      assertThat(DiagnosticRenderer.PLAIN.render(analysis.diagnostics().head()))
          .doesNotContain("needle");
    }
  }

  @Test
  void aResolvedPlanDoesNotGetPastAPolicy() {
    LogicalPlan plan = session.planner().analyze("TABLE emp").plan();
    assertThat(session.planner().analyze(plan, AS_KIM).isValid()).isFalse();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          DELETE FROM emp                                                     | [2, 250]
          DELETE FROM emp WHERE CAST(note AS INT) = 7                         | [2, 250][3, 390]
          DELETE FROM emp WHERE EXISTS (SELECT 1 FROM grants WHERE dept = id) | [2, 250][3, 390]
          UPDATE emp SET pay = CAST(note AS INT)                              | [1, 7][2, 250][3, 8]
          UPDATE emp SET id = 9, dept = 1 WHERE id < 3                        | [2, 250][3, 390][9, 120]
          INSERT INTO emp SELECT id + 3, dept, note, pay FROM emp WHERE id < 3 | [1, 120][2, 250][3, 390][4, 100]
          MERGE INTO emp USING (SELECT 2 k) ON id = k WHEN MATCHED THEN DELETE WHEN NOT MATCHED THEN INSERT (id, dept, pay) VALUES (k, 1, 0) | [1, 120][2, 0][2, 250][3, 390]
          MERGE INTO emp USING (SELECT 1 k) ON id = k WHEN NOT MATCHED BY SOURCE THEN DELETE | [1, 120][2, 250]
          """)
  void aWriteChangesOnlyVisibleRows(String sql, String stored) {
    run(sql, AS_KIM);
    assertThat(run("SELECT id, pay FROM emp", QueryContext.DEFAULT)).isEqualTo(stored);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          INSERT INTO emp VALUES (4, 2, '', 0)                                    | USER_RAISED_EXCEPTION
          INSERT INTO emp (id) VALUES (4)                                         | USER_RAISED_EXCEPTION
          FROM range(1) INSERT INTO emp SELECT 4, 2, '', 0 INSERT INTO grants SELECT '', 1 | USER_RAISED_EXCEPTION
          WITH c AS (SELECT 2 d) UPDATE emp SET dept = 2 WHERE id < (TABLE c)     | USER_RAISED_EXCEPTION
          MERGE INTO emp USING (SELECT 5 k) ON id = k WHEN NOT MATCHED THEN INSERT (id, dept) VALUES (k, 2) | USER_RAISED_EXCEPTION
          INSERT OVERWRITE emp VALUES (4, 1, '', 0)                               | ACCESS_DENIED
          UPDATE emp SET pay = pay + 1                                            | ACCESS_DENIED
          DELETE FROM emp WHERE EXISTS (SELECT 1 WHERE pay = 120)                 | ACCESS_DENIED
          DELETE FROM emp WHERE EXISTS (SELECT 1 WHERE CAST(note AS INT) = 1)     | UNSUPPORTED_FEATURE
          UPDATE emp SET dept = CAST(rand() * 2 AS INT)                           | UNSUPPORTED_FEATURE
          """)
  void aWriteThatWouldCrossThePolicyFails(String sql, String errorClass) {
    String before = run("TABLE emp", QueryContext.DEFAULT);
    assertThat(catchThrowableOfType(SqlException.class, () -> run(sql, AS_KIM)).errorClass())
        .isEqualTo(errorClass);
    assertThat(run("TABLE emp", QueryContext.DEFAULT)).isEqualTo(before);
  }

  private String run(String sql, QueryContext context) {
    Statement statement = session.split(new Source("test", sql)).iterator().next();
    QueryContext checking = context.withListener(RuleListener.checkingInvariants());
    return session
        .execute(statement, checking)
        .map(query -> query.rows().map(Object::toString).sorted().mkString())
        .getOrElse("");
  }

  private static Session sessionUnder(Policy policy, AccessControl rights) {
    Session session =
        Planner.builder().accessControl(new Hook(policy, rights)).build().newSession();
    session.execute(SCRIPT);
    return session;
  }
}
