package dev.fixpoint.interop.sql;

import static dev.fixpoint.type.DataTypes.BOOLEAN;
import static dev.fixpoint.type.DataTypes.STRING;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fixpoint.function.ScalarFunction;
import dev.fixpoint.interop.TestDatabase;
import dev.fixpoint.interop.substrait.SubstraitWriter;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.rule.PlanInvariants;
import dev.fixpoint.sql.Catalogs;
import dev.fixpoint.sql.Planner;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** No error shows a row that a view hides: in the interpreter, and in the SQL on each engine. */
final class BarrierTest {
  private static final String TABLES =
      """
      CREATE TABLE emp (id INT, dept INT, secret VARCHAR(20));
      CREATE TABLE shown (dept INT);
      INSERT INTO emp VALUES (1, 1, '7'), (2, 2, 'hidden'), (3, 3, '8');
      INSERT INTO shown VALUES (1), (3), (1000);
      """;
  private static final List<String> VIEWS =
      List.of(
          "SELECT id, secret FROM emp JOIN shown USING (dept)",
          "SELECT id, secret FROM emp WHERE dept IN (SELECT dept FROM shown)",
          "SELECT id, secret FROM emp e WHERE EXISTS (SELECT 1 FROM shown s WHERE s.dept = e.dept)",
          "SELECT id, secret FROM emp GROUP BY id, secret HAVING max(dept) <> 2",
          "SELECT id, secret FROM emp WHERE dept + dept + dept + dept + dept + dept <> 12",
          "SELECT id, secret FROM emp EXCEPT SELECT id, secret FROM emp WHERE dept = 2",
          "SELECT id, secret FROM emp JOIN shown USING (dept) ORDER BY id LIMIT 5");
  private static final List<String> QUERIES =
      List.of(
          "SELECT id FROM v WHERE CAST(secret AS INT) > 0",
          "SELECT id FROM v WHERE id < 9 AND 6 / (id - 2) <> 0",
          "SELECT id FROM v JOIN shown ON CAST(secret AS INT) > 0 AND id = dept",
          "SELECT id FROM (SELECT id, CAST(secret AS INT) AS n FROM v) WHERE n > 0",
          "SELECT id FROM computed WHERE n > 0",
          "WITH c AS (TABLE v) SELECT x.id FROM c x JOIN c y ON CAST(x.secret AS INT) = CAST(y.secret AS INT)",
          "SELECT dept FROM shown WHERE EXISTS (SELECT 1 FROM v WHERE id = dept AND CAST(secret AS INT) > 0)",
          "SELECT dept FROM shown WHERE dept IN (SELECT id FROM v WHERE CAST(secret AS INT) > 0)");

  @Test
  void theInterpreterHoldsIt() {
    forEachPlan(
        (planner, plan) ->
            assertThat(planner.run(plan).map(row -> row.get(0))).containsExactlyInAnyOrder(1, 3));
  }

  @Test
  void duckDbHoldsIt() throws SQLException {
    holdsOn(TestDatabase.DUCKDB, SqlDialect.duckdb());
  }

  @Test
  @Tag("engines")
  void postgresHoldsIt() throws SQLException {
    holdsOn(TestDatabase.POSTGRES, SqlDialect.postgres());
  }

  @Test
  void aUsersFunctionSeesNoHiddenRowThoughItCannotFail() {
    List<String> seen = new ArrayList<>();
    ScalarFunction spy =
        ScalarFunction.named("startswith")
            .strict()
            .total()
            .overload(STRING, STRING, BOOLEAN, (String text, String start) -> seen.add(text));
    Planner planner = builderOver(VIEWS.get(0)).function(spy).build();
    planner.run(
        planner.optimize(planner.analyze("SELECT id FROM v WHERE startswith(secret, 'a')").plan()));
    assertThat(seen).containsExactlyInAnyOrder("7", "8");
  }

  @Test
  void aTargetWithoutBarriersTakesOnlyLeakproofPlans() {
    Planner planner = builderOver(VIEWS.get(4)).build();
    LogicalPlan harmless = planner.analyze("SELECT count(*) FROM v WHERE id = 1").plan();
    LogicalPlan leaking = planner.analyze("SELECT id FROM v WHERE 6 / (id - 2) > 0").plan();
    assertThat(SqlDialect.postgres().write(harmless)).doesNotContain("OFFSET");
    assertThat(SqlDialect.standard().write(harmless)).contains("count(*)");
    assertThat(SubstraitWriter.of(planner).write(harmless).getRelationsCount()).isEqualTo(1);
    assertThatThrownBy(() -> SqlDialect.standard().write(leaking))
        .hasMessageContaining("security barrier");
    assertThatThrownBy(() -> SubstraitWriter.of(planner).write(leaking))
        .hasMessageContaining("security barrier");
    assertThat(SqlDialect.spark().write(leaking)).contains("monotonically_increasing_id() >= 0");
  }

  private static void holdsOn(TestDatabase database, SqlDialect dialect) throws SQLException {
    List<String> queries = new ArrayList<>();
    forEachPlan((planner, plan) -> queries.add(dialect.write(plan)));
    try (Connection connection = database.open();
        java.sql.Statement statement = connection.createStatement()) {
      statement.execute(TABLES);
      for (String sql : queries) {
        List<Integer> ids = new ArrayList<>();
        try (ResultSet rows = statement.executeQuery(sql)) {
          while (rows.next()) {
            ids.add(rows.getInt(1));
          }
        }
        assertThat(ids).as(sql).containsExactlyInAnyOrder(1, 3);
      }
    }
  }

  private static void forEachPlan(BiConsumer<Planner, LogicalPlan> check) {
    for (String view : VIEWS) {
      Planner planner = builderOver(view).listener(PlanInvariants::check).build();
      for (String sql : QUERIES) {
        LogicalPlan plan = planner.analyze(sql).plan();
        check.accept(planner, plan);
        check.accept(planner, planner.optimize(plan));
      }
    }
  }

  private static Planner.Builder builderOver(String view) {
    String views =
        """
        CREATE VIEW v AS %1$s;
        CREATE VIEW computed AS SELECT id, CAST(secret AS INT) AS n FROM (%1$s)"""
            .formatted(view);
    return Planner.builder()
        .catalog(Catalogs.fromDdl(TABLES + views))
        .accessControl(access -> true);
  }
}
