package dev.fixpoint.testkit.optimizer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fixpoint.catalog.MemoryCatalog;
import dev.fixpoint.catalog.ReadOptions;
import dev.fixpoint.catalog.Table;
import dev.fixpoint.catalog.TableColumn;
import dev.fixpoint.catalog.TableName;
import dev.fixpoint.catalog.TimeTravel;
import dev.fixpoint.expr.ColumnIds;
import dev.fixpoint.optimizer.Fingerprint;
import dev.fixpoint.plan.CanonicalForm;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Renumbering;
import dev.fixpoint.settings.Settings;
import dev.fixpoint.sql.Planner;
import dev.fixpoint.testkit.generate.PlanGenerator;
import dev.fixpoint.testkit.generate.Sample;
import dev.fixpoint.type.DataTypes;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class FingerprintTest {
  private static final Table TABLE =
      Table.of(
          TableName.of("t"),
          TableColumn.of("a", DataTypes.INT),
          TableColumn.of("s", DataTypes.TIMESTAMP));

  private static String of(String sql, Table table, Settings settings) {
    Planner planner =
        Planner.builder().catalog(new MemoryCatalog().put(table)).settings(settings).build();
    return Fingerprint.of(planner.analyze(sql).plan());
  }

  private static String of(String sql) {
    return of(sql, TABLE, Settings.DEFAULT);
  }

  @Test
  void aliasesAndHandlesWithoutTextDoNotCount() {
    assertThat(
            of(
                "WITH c AS (SELECT a FROM t) SELECT transform(array(x.a), e -> e + 1) AS p FROM c x WHERE a > 1"))
        .isEqualTo(
            of(
                "WITH d AS (SELECT a AS b FROM t) SELECT transform(array(b), f -> f + 1) q FROM d WHERE 1 < b"));
    assertThat(of("TABLE t", TABLE.withHandle(new Object()), Settings.DEFAULT))
        .isEqualTo(of("TABLE t", TABLE.withHandle(new Object()), Settings.DEFAULT));
  }

  @Test
  void typesTablesVersionsAndSettingsCount() {
    String sql = "SELECT a + 1, CAST(s AS DATE) FROM t";
    Array<Table> tables =
        Array.of(
            TABLE,
            TABLE.withColumns(
                TABLE.columns().update(0, column -> column.withType(DataTypes.SMALLINT))),
            TABLE.withProperty("snapshot", "2"),
            TABLE.withHandle(List.of("snapshot", 3)),
            TABLE.withReadOptions(
                new ReadOptions(Option.some(new TimeTravel.Version("4")), Map.of())));
    assertThat(
            tables
                .map(table -> of(sql, table, Settings.DEFAULT))
                .append(of(sql, TABLE, Settings.DEFAULT.withAnsi(false)))
                .append(of(sql, TABLE, Settings.DEFAULT.withZone(ZoneId.of("Asia/Tokyo"))))
                .append(
                    of(
                        sql.replace("FROM t", "FROM u"),
                        TABLE.withName(TableName.of("u")),
                        Settings.DEFAULT))
                .appendAll(
                    Array.of(
                            "1",
                            "1L",
                            "1.0",
                            "1.00",
                            "1D",
                            "'1'",
                            "NULL",
                            "'NULL'",
                            "array('a', 'b')",
                            "array('a\\', \\'b')")
                        .map(value -> of("SELECT " + value))))
        .doesNotHaveDuplicates();
  }

  @Test
  void generatedPlansShareAFingerprintJustIfTheyShareACanonicalForm() {
    Map<String, LogicalPlan> forms = new HashMap<>();
    for (long seed = 0; seed < 500; seed++) {
      Sample sample = PlanGenerator.standard().sample(seed);
      LogicalPlan plan = sample.plan();
      assertThat(Fingerprint.of(Renumbering.copy(plan, new ColumnIds(5_000))))
          .as("seed %d", seed)
          .isEqualTo(Fingerprint.of(plan));
      for (LogicalPlan each : List.of(plan, sample.mutate(1).plan(), sample.mutate(2).plan())) {
        LogicalPlan form = CanonicalForm.of(each);
        assertThat(forms.computeIfAbsent(Fingerprint.of(each), key -> form))
            .as("seed %d", seed)
            .isEqualTo(form);
      }
    }
  }
}
