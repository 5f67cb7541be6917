package dev.fixpoint.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fixpoint.analysis.Analysis;
import dev.fixpoint.analysis.AnalyzedExpression;
import dev.fixpoint.analysis.QueryContext;
import dev.fixpoint.catalog.Catalog;
import dev.fixpoint.diagnostic.Diagnostic;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.function.ScalarFunction;
import dev.fixpoint.limit.Limits;
import dev.fixpoint.optimizer.Phase;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Sort;
import dev.fixpoint.rule.Rule;
import dev.fixpoint.rule.RuleChange;
import dev.fixpoint.rule.RuleListener;
import dev.fixpoint.type.DataTypes;
import dev.fixpoint.type.StructField;
import dev.fixpoint.type.StructType;
import io.vavr.collection.Array;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import org.junit.jupiter.api.Test;

class PlannerTest {
  private static final Catalog CATALOG =
      Catalogs.fromDdl("CREATE TABLE t (a INT, s STRING); INSERT INTO t VALUES (1, 'x'), (2, 'y')");

  private static Planner.Builder builder() {
    return Planner.builder().catalog(CATALOG);
  }

  private static Array<String> faults(Planner planner, String sql) {
    return planner
        .analyze(sql)
        .diagnostics()
        .map(fault -> fault.errorClass().replaceFirst("\\..*", ""));
  }

  @Test
  void callsAnEnginesFunction() {
    Planner planner =
        builder()
            .function(
                ScalarFunction.named("twice")
                    .overload(DataTypes.BIGINT, DataTypes.BIGINT, (Long x) -> 2 * x))
            .build();
    assertThat(planner.run(planner.optimize(planner.analyze("SELECT twice(a) FROM t").plan())))
        .containsExactly(List.of(2L), List.of(4L));
  }

  @Test
  void runsAnEnginesRuleAndTellsTheListener() {
    List<String> fired = new ArrayList<>();
    Planner.Builder builder =
        builder()
            .rule(Phase.LATE, Rule.on("DropSort", Sort.class, Sort::child))
            .listener(change -> fired.add(change.rule()));
    Planner with = builder.build();
    LogicalPlan plan = with.analyze("SELECT a FROM t ORDER BY s").plan();
    assertThat(with.optimize(plan).collect(Sort.class)).isEmpty();
    assertThat(fired).contains("ResolveRelations", "DropSort");
    assertThat(builder.withoutRule("DropSort").build().optimize(plan).collect(Sort.class))
        .hasSize(1);
  }

  @Test
  void aSyntaxErrorIsADiagnostic() {
    Analysis analysis = builder().build().analyze("SELECT a FORM t");
    assertThat(analysis.diagnostics().map(Diagnostic::errorClass))
        .containsExactly("PARSE_SYNTAX_ERROR");
    assertThatThrownBy(analysis::plan).isInstanceOf(SqlException.class);
  }

  @Test
  void takesExactlyOneQuery() {
    Planner planner = builder().build();
    assertThat(faults(planner, "TABLE t;")).isEmpty();
    assertThat(faults(planner, "-- nothing")).containsExactly("PARSE_EMPTY_STATEMENT");
    assertThat(faults(planner, "TABLE t; TABLE t")).containsExactly("PARSE_SYNTAX_ERROR");
    assertThat(faults(planner, "DROP TABLE t")).containsExactly("UNSUPPORTED_FEATURE");
  }

  @Test
  void settingsReachTheParserAndTheAnalyzer() {
    assertThat(faults(builder().caseSensitive(true).build(), "SELECT A FROM t"))
        .containsExactly("UNRESOLVED_COLUMN");
    assertThat(faults(builder().implicitCoercion(false).build(), "SELECT a + s FROM t"))
        .containsExactly("DATATYPE_MISMATCH");
    assertThat(faults(builder().limits(Limits.DEFAULT.withNesting(1)).build(), "SELECT ((1))"))
        .containsExactly("LIMIT_EXCEEDED");
    assertThat(builder().accessControl(access -> false).build().analyze("TABLE t").isValid())
        .isFalse();
  }

  @Test
  void describesParametersAndBindsThem() {
    Planner planner = builder().build();
    String sql = "SELECT s FROM t WHERE a = :id";
    assertThat(planner.describe(sql).parameters())
        .containsExactly(new StructField("id", DataTypes.INT));
    assertThat(
            planner.run(
                planner
                    .analyze(sql, QueryContext.DEFAULT.withParameter("id", Literal.of(2)))
                    .plan()))
        .containsExactly(List.of("y"));
  }

  @Test
  void analyzesAnExpressionByItself() {
    Planner planner = builder().build();
    AnalyzedExpression check =
        planner.analyzeExpression(
            "n BETWEEN 1 AND 9", (StructType) planner.parseType("STRUCT<n: BIGINT>"));
    assertThat(check.evaluate(List.of(10L))).isEqualTo(false);
  }

  @Test
  void readsASchemaThatIsGivenAsAString() {
    Analysis analysis =
        builder()
            .build()
            .analyze(
                "SELECT from_json('', 'day INT, b: ARRAY<DATE>'), from_json('', 'MAP<STRING, INT>')");
    assertThat(analysis.columns().map(column -> column.type().name()))
        .containsExactly("struct<day:int,b:array<date>>", "map<string,int>");
  }

  @Test
  void theTimeOfARuleInASubqueryCountsOnce() {
    LongAdder reported = new LongAdder();
    RuleListener stopwatch =
        new RuleListener() {
          @Override
          public void onChange(RuleChange change) {}

          @Override
          public void onAttempt(String rule, long nanoseconds) {
            assertThat(nanoseconds).isNotNegative();
            reported.add(nanoseconds);
          }
        };
    Planner timed = Planner.builder().listener(stopwatch).build();
    LogicalPlan nested = timed.parse("SELECT (".repeat(40) + "SELECT 1" + ")".repeat(40));
    long start = System.nanoTime();
    assertThat(timed.analyze(nested).isValid()).isTrue();
    assertThat(reported.sum()).isBetween(1L, System.nanoTime() - start);
  }

  @Test
  void aFailureSurvivesSerialization() throws IOException, ClassNotFoundException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(
          new SqlException(Planner.builder().build().analyze("SELECT x").diagnostics()));
    }
    try (ObjectInputStream in =
        new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray()))) {
      assertThat((SqlException) in.readObject())
          .hasMessage("UNRESOLVED_COLUMN: no column `x` here");
    }
  }
}
