package dev.fixpoint.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fixpoint.analysis.Analysis;
import dev.fixpoint.analysis.QueryContext;
import dev.fixpoint.analysis.ResolutionRule;
import dev.fixpoint.build.PlanBuilder;
import dev.fixpoint.build.Terms;
import dev.fixpoint.catalog.Table;
import dev.fixpoint.catalog.TableColumn;
import dev.fixpoint.catalog.TableName;
import dev.fixpoint.diagnostic.Diagnostic;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Expressions;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.NodeWriter;
import dev.fixpoint.optimizer.Phase;
import dev.fixpoint.plan.Filter;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Relation;
import dev.fixpoint.plan.Sort;
import dev.fixpoint.rule.Batch;
import dev.fixpoint.rule.Rule;
import dev.fixpoint.type.DataTypes;
import io.vavr.collection.Array;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

class AnalyzerHooksTest {
  private static final String DDL =
      "CREATE TABLE t (a INT, who STRING); INSERT INTO t VALUES (1, 'kim'), (2, 'lee'); CREATE VIEW v AS TABLE t";
  private static final QueryContext KIM = QueryContext.DEFAULT.withUser("kim");
  private static final Rule OWN_ROWS =
      Rule.on(
          "OwnRows",
          Relation.class,
          (table, context) ->
              new Filter(
                  Expressions.equal(table.output().last(), Literal.of(context.caller().user())),
                  table));
  private static final ResolutionRule BY_PATH =
      (node, request) ->
          request
              .tableName()
              .filter(name -> name.head().equals("files"))
              .<LogicalPlan>map(
                  name ->
                      Relation.of(
                          Table.of(
                                  new TableName("lake", "files", name.last()),
                                  TableColumn.of("n", DataTypes.INT))
                              .withRows(List.of(List.of(7))),
                          request.ids()))
              .getOrElse(node);

  private final Planner.Builder builder = Planner.builder().catalog(Catalogs.fromDdl(DDL));

  private String outcome(String sql) {
    Planner planner = builder.build();
    Analysis analysis = planner.analyze(sql, KIM);
    return analysis.isValid()
        ? planner.run(planner.optimize(analysis.plan(), KIM)).mkString()
        : analysis.diagnostics().map(Diagnostic::errorClass).mkString();
  }

  @Test
  void aRewriteRunsOnceEverywhereAndSeesTheUser() {
    builder.afterAnalysis(OWN_ROWS);
    assertThat(outcome("SELECT a, (SELECT count(*) FROM v) FROM t")).isEqualTo("[1, 1]");
    assertThat(builder.build().analyze("TABLE t", KIM).plan().collect(Filter.class)).hasSize(1);
  }

  @Test
  void aBatchThatRunsOnceNeedNotConverge() {
    builder.batch(Phase.EARLY, Batch.once("Own Rows", OWN_ROWS));
    assertThat(outcome("SELECT a FROM v")).isEqualTo("[1]");
  }

  @Test
  void aCheckSeesOnlyPlansWithoutFaults() {
    builder.check(
        (plan, context) -> {
          if (plan.exists(Sort.class::isInstance)) {
            throw new SqlException("NO_SORTING", context.user() + " may not sort");
          }
        });
    assertThat(outcome("SELECT a FROM t ORDER BY a")).isEqualTo("NO_SORTING");
    assertThat(outcome("SELECT b FROM t ORDER BY a")).isEqualTo("UNRESOLVED_COLUMN");
    assertThat(outcome("SELECT max(a) FROM t")).isEqualTo("[2]");
  }

  @Test
  void aRuleResolvesUnknownNamesUnderAccessControl() {
    builder.resolutionRule("ByPath", BY_PATH);
    assertThat(outcome("SELECT p.n, q.n FROM files.`/a/b` p, files.x.y.z q")).isEqualTo("[7, 7]");
    assertThat(outcome("TABLE other.x")).isEqualTo("TABLE_OR_VIEW_NOT_FOUND");
    assertThat(outcome("SELECT * FROM files.x VERSION AS OF 1"))
        .isEqualTo("TABLE_OR_VIEW_NOT_FOUND");
    builder.accessControl(access -> false);
    assertThat(outcome("TABLE files.x")).isEqualTo("ACCESS_DENIED");
  }

  @Test
  void aRuleMayGiveAnUnresolvedPlanButMustEnd() {
    builder.resolutionRule(
        "Synonym",
        (node, request) ->
            PlanBuilder.table(request.tableName().get().last().replace("old_", "")).build());
    assertThat(outcome("SELECT max(old_t.a) FROM old_t")).isEqualTo("[2]");
    assertThatThrownBy(() -> outcome("TABLE nowhere")).hasMessageContaining("the rule Synonym");
  }

  private static final class Watermark extends LogicalPlan {
    Watermark(Expression time, LogicalPlan child) {
      super(Array.of(child), Array.of(time));
    }

    @Override
    protected LogicalPlan copy(Array<LogicalPlan> children, Array<Expression> expressions) {
      return new Watermark(expressions.head(), children.head());
    }

    @Override
    protected Array<Column> computeOutput() {
      return children().head().output();
    }

    @Override
    protected void write(NodeWriter out) {
      out.expression(expressions().head());
    }
  }

  @Test
  void aRuleResolvesTheExpressionsOfAnEnginesNode() {
    Function<String, LogicalPlan> plan =
        column ->
            PlanBuilder.from(
                    new Watermark(
                        Terms.call("+", Terms.column(column), Terms.literal(1L)),
                        PlanBuilder.table("t").build()))
                .select(Terms.column("t", "who"))
                .build();
    assertThat(builder.build().analyze(plan.apply("a")).diagnostics().map(Diagnostic::errorClass))
        .containsExactly("UNSUPPORTED_FEATURE");

    List<String> fired = new ArrayList<>();
    Planner planner =
        builder
            .resolutionRule(
                "ResolveWatermark", (node, request) -> node.mapExpressions(request::resolve))
            .listener(change -> fired.add(change.rule()))
            .build();
    assertThat(planner.analyze(plan.apply("a")).plan().explain())
        .contains("Watermark (cast(a#0 as bigint) + 1)");
    assertThat(fired).contains("ResolveWatermark");
    assertThat(planner.analyze(plan.apply("b")).diagnostics().map(Diagnostic::errorClass))
        .containsExactly("UNRESOLVED_COLUMN");
  }
}
