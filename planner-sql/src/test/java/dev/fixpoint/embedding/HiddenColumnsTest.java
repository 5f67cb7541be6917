package dev.fixpoint.embedding;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fixpoint.catalog.Catalog;
import dev.fixpoint.catalog.MemoryCatalog;
import dev.fixpoint.catalog.Table;
import dev.fixpoint.catalog.TableColumn;
import dev.fixpoint.catalog.TableName;
import dev.fixpoint.diagnostic.Diagnostic;
import dev.fixpoint.expr.Column;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.rule.PlanInvariants;
import dev.fixpoint.sql.Planner;
import dev.fixpoint.type.DataTypes;
import dev.fixpoint.write.Write;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HiddenColumnsTest {
  private static final Catalog FILES =
      new MemoryCatalog()
          .put(
              Table.of(
                      TableName.of("t"),
                      TableColumn.of("_file", DataTypes.STRING).hidden(),
                      TableColumn.of("a", DataTypes.INT))
                  .withRows(List.of(List.of("f1", 1), List.of("f2", 2))));

  private final Planner planner = Planner.builder().catalog(FILES).build();

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          SELECT * FROM t                                                  ; a
          TABLE t                                                          ; a
          TABLE t UNION ALL TABLE t                                        ; a
          SELECT x.*, _file FROM t x ORDER BY x._file                      ; a _file
          SELECT *, x._file FROM t x NATURAL FULL JOIN t y                 ; a _file
          SELECT *, _file FROM t JOIN (SELECT 1 AS a) USING (a)            ; a _file
          SELECT * FROM t AS x (b)                                         ; b
          SELECT struct(*) AS s FROM (TABLE t) WHERE a IN (TABLE t)        ; s
          WITH c AS (TABLE t) SELECT * FROM c                              ; a
          FROM t |> WHERE _file > '' |> EXTEND 1 AS b                      ; a b
          FROM t |> SET a = 2 |> LIMIT 1                                   ; a
          SELECT * FROM t LATERAL VIEW explode(array(_file)) AS e          ; a e
          SELECT * FROM t PIVOT (count(*) FOR a IN (1))                    ; 1
          SELECT * FROM t UNPIVOT (v FOR n IN (a))                         ; n v
          """)
  void onlyItsNameShowsAHiddenColumn(String sql, String columns) {
    LogicalPlan plan = planner.analyze(sql).plan();

    assertThat(plan.output().map(Column::name).mkString(" ")).isEqualTo(columns);
    assertThat(PlanInvariants.violations(plan)).isEmpty();
    assertThat(planner.run(planner.optimize(plan)))
        .containsExactlyInAnyOrderElementsOf(planner.run(plan));
  }

  @Test
  void aWriteReadsItButGivesItNoValue() {
    for (String sql :
        List.of(
            "INSERT INTO t TABLE t",
            "UPDATE t SET a = 0 WHERE _file = 'f1'",
            "MERGE INTO t USING t s ON t._file = s._file WHEN NOT MATCHED THEN INSERT *")) {
      assertThat(
              ((Write) planner.analyze(sql).plan()).assignments().map(each -> each.column().name()))
          .containsExactly("a");
    }
    assertThat(planner.analyze("UPDATE t SET _file = ''").diagnostics().map(Diagnostic::errorClass))
        .containsExactly("UNRESOLVED_COLUMN");
  }
}
