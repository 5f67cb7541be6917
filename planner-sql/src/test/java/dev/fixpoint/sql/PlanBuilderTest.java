package dev.fixpoint.sql;

import static dev.fixpoint.build.Terms.alias;
import static dev.fixpoint.build.Terms.call;
import static dev.fixpoint.build.Terms.column;
import static dev.fixpoint.build.Terms.literal;
import static dev.fixpoint.build.Terms.star;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fixpoint.build.PlanBuilder;
import dev.fixpoint.build.Terms;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.SortOrder;
import dev.fixpoint.plan.JoinType;
import dev.fixpoint.rule.RuleListener;
import dev.fixpoint.type.DataTypes;
import java.util.List;
import org.junit.jupiter.api.Test;

class PlanBuilderTest {
  private static final Planner PLANNER =
      Planner.builder()
          .catalog(
              Catalogs.fromDdl(
                  "CREATE TABLE t (a INT, b INT); INSERT INTO t VALUES (1, 2), (2, 3), (2, 3)"))
          .listener(RuleListener.checkingInvariants())
          .build();
  private static final PlanBuilder T = PlanBuilder.table("t");
  private static final SortOrder BY_A = SortOrder.ascending(column("a"));

  private static String rows(PlanBuilder builder) {
    return PLANNER.run(PLANNER.optimize(PLANNER.analyze(builder.build()).plan())).mkString(" ");
  }

  @Test
  void filtersGroupsAndSorts() {
    PlanBuilder counts =
        T.filter(call(">", column("b"), literal(0)))
            .aggregate(List.of(column("a")), column("a"), alias(call("count", star()), "n"))
            .orderBy(SortOrder.descending(column("n")));
    assertThat(rows(counts)).isEqualTo("[2, 2] [1, 1]");
    assertThat(rows(counts.offset(1).limit(5))).isEqualTo("[1, 1]");
  }

  @Test
  void anAggregateWithoutKeysGivesOneRow() {
    assertThat(rows(T.aggregate(List.of(), literal("all")))).isEqualTo("[all]");
    assertThat(rows(T.aggregate(List.of(), Terms.callDistinct("count", column("a")))))
        .isEqualTo("[2]");
  }

  @Test
  void joinsAnAnalyzedPlanToItself() {
    PlanBuilder analyzed = PlanBuilder.from(PLANNER.analyze("SELECT DISTINCT a, b FROM t").plan());
    PlanBuilder joined =
        analyzed
            .as("l")
            .join(JoinType.INNER, analyzed.as("r"), call("=", column("l", "b"), column("r", "a")));
    assertThat(rows(joined)).isEqualTo("[1, 2, 2, 3]");
    assertThat(rows(analyzed.joinUsing(JoinType.FULL, analyzed, "a").orderBy(BY_A)))
        .isEqualTo("[1, 2, 2] [2, 3, 3]");
  }

  @Test
  void combinesRows() {
    PlanBuilder one =
        PlanBuilder.values(List.of("a", "b"), List.of(List.of(literal(2), literal(3))));
    assertThat(rows(T.exceptAll(one).orderBy(BY_A))).isEqualTo("[1, 2] [2, 3]");
    assertThat(rows(T.except(one))).isEqualTo("[1, 2]");
    assertThat(rows(T.intersect(one).unionAll(T.intersectAll(one)))).isEqualTo("[2, 3] [2, 3]");
    assertThat(rows(one.union(one).crossJoin(PlanBuilder.tableFunction("range", literal(1)))))
        .isEqualTo("[2, 3, 0]");
  }

  @Test
  void subqueriesSeeTheOuterRow() {
    PlanBuilder next = T.as("i").filter(call("=", column("i", "a"), column("t", "b")));
    assertThat(rows(T.filter(Terms.exists(next)))).isEqualTo("[1, 2]");
    assertThat(rows(T.lateralJoin(next.select(column("b")).distinct()))).isEqualTo("[1, 2, 3]");
    assertThat(
            rows(
                PlanBuilder.oneRow()
                    .select(
                        Terms.in(literal(2), T.select(column("a"))),
                        Terms.scalar(T.select(call("max", column("b")))))))
        .isEqualTo("[true, 3]");
  }

  @Test
  void buildsEachKindOfExpression() {
    Expression doubled =
        call(
            "transform",
            call("array", column("a")),
            Terms.lambda(List.of("x"), call("*", column("x"), literal(2L))));
    PlanBuilder select =
        T.filter(call("=", column("a"), literal(1)))
            .select(
                Terms.extract(doubled, literal(0)),
                Terms.when(literal(false), literal(0.5), Terms.cast(column("b"), DataTypes.DOUBLE)),
                Terms.callOver(List.of(), List.of(BY_A), "rank"));
    assertThat(rows(select)).isEqualTo("[2, 2.0, 1]");
  }
}
