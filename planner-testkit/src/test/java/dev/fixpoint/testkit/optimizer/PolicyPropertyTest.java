package dev.fixpoint.testkit.optimizer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fixpoint.catalog.AccessControl;
import dev.fixpoint.catalog.Catalog;
import dev.fixpoint.catalog.MemoryCatalog;
import dev.fixpoint.catalog.Policy;
import dev.fixpoint.catalog.StatisticsSource;
import dev.fixpoint.catalog.Table;
import dev.fixpoint.catalog.TableColumn;
import dev.fixpoint.catalog.TableName;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.interpreter.Interpreter;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.rule.RuleListener;
import dev.fixpoint.sql.Catalogs;
import dev.fixpoint.sql.Planner;
import dev.fixpoint.testkit.RandomStatistics;
import dev.fixpoint.type.DataTypes;
import io.vavr.collection.Array;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** No query tells apart two databases that differ only in what a policy hides. */
class PolicyPropertyTest {
  private static final int SCRIPTS = 40;

  /** Each hides the rows whose b is 77. */
  private static final List<String> FILTERS =
      List.of(
          "b IS NULL OR b <> 77",
          "coalesce(b, 0) IN (SELECT id - 1 FROM range(6))",
          "NOT EXISTS (SELECT 1 FROM range(77, 78) WHERE id = b)",
          "(SELECT count(*) FROM range(77, 78) WHERE id = b) = 0");

  /** Each fails on some hidden row or masked value, and on nothing else. */
  private static final List<String> PROBES =
      List.of(
          "SELECT a, b, s, d FROM default.%s WHERE assert_true(s IS NULL OR s <> 'poison') IS NULL",
          "SELECT a, b, s, d FROM default.%s WHERE a > -5 AND 6 / (b - 77) <> 0",
          "SELECT a + 6 div (b - 77) AS a, b, s, d FROM default.%s",
          "SELECT a, b, s, d FROM default.%s WHERE CAST(secret AS INT) >= 0",
          "SELECT a, b, s, d FROM default.%s x WHERE EXISTS (SELECT 1 FROM range(2) WHERE id + x.a > 0)",
          "SELECT a, b, s, d FROM default.%s");

  @Test
  void neitherByItsRowsNorByItsErrors() {
    int withRows = 0;
    for (int seed = 0; seed < SCRIPTS; seed++) {
      Random random = new Random(seed);
      Catalog visible = Catalogs.fromDdl(SqlTables.script(random));
      Policy policy =
          Policy.NONE
              .withRowFilter(FILTERS.get(seed % FILTERS.size()))
              .withMask("secret", "length(s)");
      StatisticsSource statistics =
          seed % 3 == 0 ? StatisticsSource.NONE : new RandomStatistics(seed);
      Planner clean = builderOver(visible, "1", false, policy).statistics(statistics).build();
      Planner poisoned =
          builderOver(visible, "poison", true, policy).statistics(statistics).build();
      for (int i = 0; i < SqlTables.QUERIES_PER_SCRIPT; i++) {
        String sql =
            SqlTables.NAMES
                    .map(
                        name ->
                            name
                                + " AS ("
                                + PROBES.get(random.nextInt(PROBES.size())).formatted(name)
                                + ")")
                    .mkString("WITH ", ", ", " SELECT * FROM (")
                + SqlQueries.anyQuery(random)
                + ")";
        for (boolean optimizes : List.of(false, true)) {
          String expected = outcome(clean, sql, optimizes);
          assertThat(outcome(poisoned, sql, optimizes))
              .as("seed %d: %s", seed, sql)
              .isEqualTo(expected);
          withRows += expected.startsWith("[") ? 1 : 0;
        }
      }
    }
    assertThat(withRows)
        .as("runs that gave rows")
        .isGreaterThan(SCRIPTS * SqlTables.QUERIES_PER_SCRIPT / 2);
  }

  private static String outcome(Planner planner, String sql, boolean optimizes) {
    LogicalPlan analyzed = planner.analyze(sql).plan();
    LogicalPlan plan = optimizes ? planner.optimize(analyzed) : analyzed;
    try {
      return Interpreter.create().withRandom(() -> new Random(0)).run(plan).mkString();
    } catch (SqlException e) {
      return e.getMessage();
    }
  }

  /** The tables with a column `secret`, and perhaps with hidden rows before and after their own. */
  private static Planner.Builder builderOver(
      Catalog visible, String secret, boolean hasHiddenRows, Policy policy) {
    MemoryCatalog catalog = new MemoryCatalog();
    for (String name : SqlTables.NAMES) {
      Table table = (Table) visible.lookup("default", name, false).get();
      Array<List<Object>> rows =
          Array.ofAll(table.rows()).map(row -> Array.<Object>ofAll(row).append(secret).asJava());
      if (hasHiddenRows) {
        rows =
            rows.prepend(List.of(1L, 77L, "poison", 0.0, secret))
                .append(List.of(Long.MAX_VALUE, 77L, "a", 1.0, secret));
      }
      catalog.put(
          Table.of(table.name(), table.columns().append(TableColumn.of("secret", DataTypes.STRING)))
              .withRows(rows));
    }
    AccessControl hook =
        new AccessControl() {
          @Override
          public boolean allows(Access access) {
            return true;
          }

          @Override
          public Policy policyFor(String user, TableName table) {
            return policy;
          }
        };
    return Planner.builder()
        .catalog(catalog)
        .accessControl(hook)
        .listener(RuleListener.checkingInvariants());
  }
}
