package dev.fixpoint.testkit.optimizer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fixpoint.analysis.QueryContext;
import dev.fixpoint.cast.Casts;
import dev.fixpoint.expr.Call;
import dev.fixpoint.expr.Connective;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.Parameter;
import dev.fixpoint.interpreter.Interpreter;
import dev.fixpoint.optimizer.PreparedPlan;
import dev.fixpoint.plan.Filter;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Relation;
import dev.fixpoint.plan.Values;
import dev.fixpoint.rule.PlanInvariants;
import dev.fixpoint.sql.Catalogs;
import dev.fixpoint.sql.Planner;
import dev.fixpoint.testkit.generate.PlanGenerator;
import dev.fixpoint.type.DataTypes;
import dev.fixpoint.type.StructField;
import dev.fixpoint.type.StructType;
import dev.fixpoint.type.TypeKind;
import io.vavr.collection.Array;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class PreparedPlanTest {
  private final Planner planner =
      Planner.builder()
          .catalog(
              Catalogs.fromDdl(
                  """
              CREATE TABLE t (a INT, b STRING, d DATE, m DECIMAL(5, 2));
              INSERT INTO t VALUES (1, 'x', DATE '2024-01-01', 1.5), (3, 'xy', DATE '2024-03-01', 2),
                (2, NULL, NULL, NULL)"""))
          .build();

  private String rows(LogicalPlan plan) {
    assertThat(PlanInvariants.violations(plan)).isEmpty();
    return planner.run(plan).mkString();
  }

  @Test
  void limitsStayOpenAndKeepTheirOrder() {
    PreparedPlan page =
        planner.prepare("SELECT a FROM (SELECT * FROM t ORDER BY a DESC LIMIT ? OFFSET ? + 1)");
    assertThat(rows(page.bind(Literal.of(1), Literal.of(0)))).isEqualTo("[2]");
    assertThat(page.bind(Literal.of(0), Literal.of(0))).isInstanceOf(Values.class);
    for (Literal count : List.of(Literal.of(-1), Literal.NULL)) {
      assertThatThrownBy(() -> page.bind(count, Literal.of(0)))
          .hasMessageContaining("INVALID_LIMIT_LIKE_EXPRESSION");
    }
    assertThat(rows(planner.prepare("SELECT a FROM t ORDER BY a OFFSET ?").bind(Literal.of(2))))
        .isEqualTo("[3]");
  }

  @Test
  void bindingFoldsWhatTheValuesDecide() {
    PreparedPlan plan =
        planner.prepare("SELECT a FROM t WHERE :all OR (a < :most + 1 AND b LIKE :pattern)");
    assertThat(plan.bind(Literal.FALSE, Literal.of(2), Literal.of("x%")).explain())
        .contains("(a#0 < 3)", "startswith");
    assertThat(plan.bind(Literal.TRUE, Literal.of(2), Literal.of("x%")).collect(Filter.class))
        .isEmpty();
    assertThat(plan.bind(Literal.FALSE, Literal.NULL, Literal.of("x%")).collect(Relation.class))
        .isEmpty();
  }

  @Test
  void aValueMustBeExactlyOneOfItsParametersType() {
    PreparedPlan plan = planner.prepare("SELECT a FROM t WHERE a >= ? AND d < ? AND m > ?");
    Literal day = Literal.of("2024-02-01");
    Literal one = Literal.of(1);
    assertThat(rows(plan.bind(Literal.of(1L), day, Literal.of(1.25)))).isEqualTo("[1]");
    for (Literal[] values :
        new Literal[][] {
          {Literal.of(1.5), day, one},
          {Literal.of(1L << 40), day, one},
          {Literal.of("1"), day, one},
          {new Literal("1", DataTypes.INT), day, one},
          {one, Literal.of("soon"), one},
          {one, one, one},
          {one, day, Literal.of(new BigDecimal("1.499"))},
          {one, day, one, one}
        }) {
      assertThatThrownBy(() -> plan.bind(values)).hasMessageContaining("INVALID_PARAMETER_VALUE");
    }
    assertThatThrownBy(() -> plan.bind(one)).hasMessageContaining("UNBOUND_SQL_PARAMETER");
  }

  @Test
  void aParameterNeedsATypeFromItsPlaceOrFromTheCaller() {
    assertThatThrownBy(() -> planner.prepare("SELECT :x")).hasMessageContaining("declare its type");
    PreparedPlan declared =
        planner.prepare(
            "SELECT :x, :y FROM t WHERE a > :x",
            QueryContext.DEFAULT.withParameter("y", Literal.TRUE),
            Map.of("x", DataTypes.DOUBLE));
    assertThat(rows(declared.bind(Map.of("x", Literal.of(2.5))))).isEqualTo("[2.5, true]");
  }

  @Test
  void aWriteCanBePrepared() {
    LogicalPlan insert =
        planner.prepare("INSERT INTO t (a, b) VALUES (?, ?)").bind(Literal.of(9), Literal.of("z"));
    assertThat(Interpreter.create().changesOf(insert).head().added().mkString())
        .isEqualTo("[9, z, null, null]");
  }

  /** Each constant that is compared becomes a parameter, and gets its value back. */
  @Test
  void aBoundPlanHasTheRowsOfThePlanWithItsValues() {
    int compared = 0;
    for (long seed = 0; seed < 1_500; seed++) {
      LogicalPlan plan = PlanGenerator.standard().sample(seed).withRows(seed);
      Map<String, Literal> values = new HashMap<>();
      LogicalPlan open = plan.transformAllExpressions(node -> opened(node, values));
      if (!values.isEmpty() && plan.isDeterministic() && !plan.canFail() && !dependsOnOrder(plan)) {
        LogicalPlan bound =
            planner.optimizer().prepare(open, Array.empty(), QueryContext.DEFAULT).bind(values);
        assertThat(PlanInvariants.violations(bound)).as("seed %d", seed).isEmpty();
        assertThat(keysOfRows(bound))
            .as("seed %d", seed)
            .containsExactlyInAnyOrderElementsOf(keysOfRows(plan));
        compared++;
      }
    }
    assertThat(compared).isGreaterThan(100);
  }

  private static Expression opened(Expression node, Map<String, Literal> values) {
    if (!(node instanceof Connective
        || (node instanceof Call call && call.operator().isComparison()))) {
      return node;
    }
    return node.mapChildren(
        operand -> {
          if (!(operand instanceof Literal literal) || literal.type().is(TypeKind.NULL)) {
            return operand;
          }
          String name = "p" + values.size();
          values.put(name, literal);
          return new Parameter(name, literal.type());
        });
  }

  private static boolean dependsOnOrder(LogicalPlan plan) {
    return Pattern.compile("Limit|Window|first|last|collect_|any_value")
        .matcher(plan.explain())
        .find();
  }

  private Array<String> keysOfRows(LogicalPlan plan) {
    StructType row =
        new StructType(plan.output().map(column -> new StructField("", column.type())));
    return planner.run(plan).map(values -> Casts.text(values, row).replace("-0.0", "0.0"));
  }
}
