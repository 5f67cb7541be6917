package dev.fixpoint.embedding;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.fixpoint.catalog.MemoryCatalog;
import dev.fixpoint.catalog.Table;
import dev.fixpoint.catalog.TableColumn;
import dev.fixpoint.catalog.TableName;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.ColumnIds;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.plan.CanonicalForm;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Relation;
import dev.fixpoint.plan.Values;
import dev.fixpoint.rule.PlanInvariants;
import dev.fixpoint.sql.Planner;
import dev.fixpoint.type.DataTypes;
import io.vavr.collection.Array;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Plans are equal if they mean the same, and their canonical forms if they differ in spelling. */
class PlanEqualityTest {
  private static final Table T =
      Table.of(
          TableName.of("t"),
          TableColumn.of("a", DataTypes.INT),
          TableColumn.of("b", DataTypes.INT));

  private static LogicalPlan plan(Table table, String sql) {
    return Planner.builder().catalog(new MemoryCatalog().put(table)).build().analyze(sql).plan();
  }

  @Test
  void typesHandlesAndNamesCount() {
    String sql = "SELECT a FROM t";
    assertThat(plan(T, sql))
        .isEqualTo(plan(T.withProperties(Map.of()), sql))
        .hasSameHashCodeAs(plan(T, sql));
    assertThat(plan(T, sql))
        .isNotEqualTo(
            plan(T.withColumns(T.columns().map(column -> column.withType(DataTypes.STRING))), sql));
    assertThat(plan(T.withHandle(1), sql))
        .isEqualTo(plan(T.withHandle(1), sql))
        .isNotEqualTo(plan(T.withHandle(2), sql));
    assertThat(plan(T, "SELECT a AS x FROM t")).isNotEqualTo(plan(T, "SELECT a AS y FROM t"));
    assertThat(Values.empty(Array.of(new Column(0, "a", DataTypes.INT))))
        .isNotEqualTo(Values.empty(Array.of(new Column(0, "a", DataTypes.STRING))));
  }

  @Test
  void aRelationHasAllTheColumnsOfItsTableInOrder() {
    Array<Column> columns = Relation.of(T, new ColumnIds(0)).output();
    assertThatIllegalArgumentException().isThrownBy(() -> new Relation(T, columns.tail()));
    assertThatIllegalArgumentException().isThrownBy(() -> new Relation(T, columns.reverse()));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      true  | SELECT s.a AS x FROM t s WHERE 1 < s.a AND b = 2 | SELECT a FROM t WHERE 2 = b AND a > 1
      true  | SELECT y + x FROM (SELECT b AS y, a AS x FROM t) | SELECT a + b AS c FROM t
      true  | SELECT * FROM t WHERE a IN (1, 2, 3) | SELECT a, b FROM t WHERE a IN (3, 1, 2)
      true  | WITH p AS (SELECT a AS x FROM t) SELECT x FROM p | WITH q AS (SELECT a FROM t) SELECT a FROM q
      true  | SELECT a FROM t WHERE a IN (SELECT b FROM t) OR EXISTS (SELECT 1 FROM t u WHERE u.a = t.b) | SELECT a FROM t WHERE EXISTS (SELECT 1 FROM t v WHERE t.b = v.a) OR a IN (SELECT b FROM t)
      false | SELECT a, b FROM t | SELECT b, a FROM t
      false | SELECT a - b FROM t | SELECT b - a FROM t
      false | SELECT a FROM t WHERE a < b | SELECT a FROM t WHERE b < a
      false | SELECT x.a FROM t x LEFT JOIN t y ON x.a = y.b | SELECT y.a FROM t x LEFT JOIN t y ON x.a = y.b
      false | SELECT DISTINCT a FROM (SELECT a, b FROM t) | SELECT a FROM (SELECT DISTINCT a, b FROM t)
      false | SELECT (SELECT max(u.a) FROM t u WHERE u.b = t.a) FROM t | SELECT (SELECT max(u.a) FROM t u WHERE u.b = u.a) FROM t
      """)
  void canonicalForms(boolean same, String first, String second) {
    LogicalPlan form = CanonicalForm.of(plan(T, first));
    assertThat(form.equals(CanonicalForm.of(plan(T, second)))).isEqualTo(same);
    assertThat(PlanInvariants.violations(form)).isEmpty();
    assertThat(CanonicalForm.of(form)).isEqualTo(form);
  }

  @Test
  void aConstantThatIsAlsoAGroupingKeyStaysAConstantWhereItMust() {
    assertThat(plan(T, "SELECT round(a, 1 + 1) FROM t GROUP BY a, 1 + 1").label())
        .contains("round(a#0, (1 + 1))");
  }

  @Test
  void constantsWhoseJavaHashesCollideHaveDifferentOnes() {
    Array<Long> values = Array.range(0, 1000).map(i -> i * ((1L << 32) + 1));
    assertThat(values.map(Object::hashCode).distinct()).hasSize(1);
    assertThat(values.map(value -> Literal.of((long) value).hashCode()).distinct())
        .hasSizeGreaterThan(900);
    assertThat(Literal.of("Aa").hashCode()).isNotEqualTo(Literal.of("BB").hashCode());
  }
}
