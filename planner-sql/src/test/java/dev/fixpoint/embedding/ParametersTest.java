package dev.fixpoint.embedding;

import static dev.fixpoint.embedding.School.PLANNER;
import static dev.fixpoint.embedding.School.faults;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fixpoint.analysis.Analysis;
import dev.fixpoint.analysis.AnalyzedExpression;
import dev.fixpoint.analysis.QueryContext;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.Parameter;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.type.DataTypes;
import dev.fixpoint.type.StructField;
import dev.fixpoint.type.StructType;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class ParametersTest {
  @Test
  void bindsPositionalAndNamedParametersAsValues() {
    QueryContext positional = QueryContext.DEFAULT.withParameters(Literal.of(18), Literal.of(1));
    assertThat(
            School.rows(
                PLANNER,
                PLANNER.analyze("SELECT name FROM student WHERE age > ? LIMIT ?", positional)))
        .isEqualTo("[Ada]");
    QueryContext named = QueryContext.DEFAULT.withParameter("who", Literal.of("x' OR '1' = '1"));
    assertThat(
            School.rows(
                PLANNER, PLANNER.analyze("SELECT count(*) FROM student WHERE name = :who", named)))
        .isEqualTo("[0]");
  }

  @Test
  void aParameterIsNeverAnOrdinal() {
    QueryContext context = QueryContext.DEFAULT.withParameters(Literal.of(7));
    assertThat(faults(PLANNER.analyze("SELECT name FROM student ORDER BY ?", context))).isEmpty();
  }

  @Test
  void aParameterWithoutAValueIsAFault() {
    assertThat(faults(PLANNER.analyze("SELECT :missing")))
        .containsExactly("UNBOUND_SQL_PARAMETER :missing");
  }

  @Test
  void describesTypesWithoutValues() {
    Analysis described =
        PLANNER.describe(
            "SELECT id + ? AS next, upper(?), ? FROM student WHERE city IN (?, 'x') AND age BETWEEN ? AND 9 AND ? LIMIT ?");
    assertThat(described.parameters().mkString(" "))
        .isEqualTo("1:bigint 2:string 3:void 4:string 5:int 6:boolean 7:int");
    assertThat(described.columns().head().type()).isEqualTo(DataTypes.BIGINT);
    assertThat(PLANNER.describe("SELECT 1 FROM student WHERE ?").parameters().mkString())
        .isEqualTo("1:boolean");
    assertThat(
            PLANNER
                .describe("SELECT CASE WHEN :c THEN :v ELSE 2.5D END")
                .parameters()
                .mkString(" "))
        .isEqualTo("c:boolean v:double");
  }

  @Test
  void aParameterThatIsAConditionIsBoolean() {
    assertThat(
            PLANNER
                .describe("SELECT CASE WHEN ? THEN 1 END FROM student WHERE ?")
                .parameters()
                .map(StructField::type))
        .containsExactly(DataTypes.BOOLEAN, DataTypes.BOOLEAN);
  }

  @Test
  void analyzesOneExpressionAgainstASchema() {
    StructType row =
        DataTypes.struct(
            new StructField("price", DataTypes.INT), new StructField("tag", DataTypes.STRING));
    AnalyzedExpression check = PLANNER.analyzeExpression("price > 0 AND tag LIKE 'a%'", row);
    assertThat(check.type()).isEqualTo(DataTypes.BOOLEAN);
    assertThat(check.evaluate(List.of(3, "abc"))).isEqualTo(true);
    assertThat(check.evaluate(Arrays.asList(3, null))).isNull();
    assertThatThrownBy(() -> PLANNER.analyzeExpression("sum(price) > cost", row))
        .hasMessageContainingAll("UNSUPPORTED_EXPR_FOR_OPERATOR", "UNRESOLVED_COLUMN");
  }

  @Test
  void aDescribedPlanKeepsItsLimitAndTheTypesOfItsParameters() {
    LogicalPlan plan =
        PLANNER
            .describe(
                "SELECT name FROM student WHERE :least IS NULL OR age > :least ORDER BY age LIMIT :n OFFSET :m + 1")
            .plan();
    LogicalPlan optimized = PLANNER.optimize(plan);
    assertThat(optimized.explain()).contains("Limit :n OFFSET (:m + 1)", "Sort");
    assertThat(
            plan.collect(LogicalPlan.class)
                .flatMap(LogicalPlan::expressions)
                .flatMap(root -> root.collect(Parameter.class))
                .map(Parameter::type))
        .hasSize(4)
        .containsOnly(DataTypes.INT);
    assertThatThrownBy(() -> PLANNER.run(optimized)).hasMessageContaining("UNBOUND_SQL_PARAMETER");
  }
}
