package dev.fixpoint.embedding;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fixpoint.catalog.Table;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.NodeWriter;
import dev.fixpoint.interpreter.ExecutablePlan;
import dev.fixpoint.optimizer.Phase;
import dev.fixpoint.plan.Filter;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Relation;
import dev.fixpoint.rule.Rule;
import dev.fixpoint.rule.RuleListener;
import dev.fixpoint.sql.Catalogs;
import dev.fixpoint.sql.Planner;
import dev.fixpoint.tree.Trait;
import io.vavr.collection.Array;
import io.vavr.collection.Iterator;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An engine's scan, whose condition reads the columns that the scan itself declares. */
class OwnNodesTest {
  private static final String TABLES =
      """
      CREATE TABLE t (a INT, b INT); INSERT INTO t VALUES (1, 10), (2, 20), (2, NULL), (NULL, 5);
      CREATE TABLE u (c INT, d INT); INSERT INTO u VALUES (1, 7), (2, 30), (3, NULL)
      """;

  private static final class Scan extends LogicalPlan implements ExecutablePlan {
    private final Table table;
    private final Array<Column> columns;

    Scan(Table table, Array<Column> columns, Array<Expression> condition) {
      super(Array.empty(), condition);
      this.table = table;
      this.columns = columns;
    }

    @Override
    public Iterator<List<Object>> rows(Context context) {
      return Iterator.<List<Object>>ofAll(table.rows())
          .filter(row -> Boolean.TRUE.equals(context.evaluate(expressions().head(), this, row)));
    }

    @Override
    public Array<Column> declaredColumns() {
      return columns;
    }

    @Override
    public LogicalPlan withDeclaredColumns(Array<Column> replacements) {
      return new Scan(table, replacements, expressions());
    }

    @Override
    protected LogicalPlan copy(Array<LogicalPlan> children, Array<Expression> expressions) {
      return new Scan(table, columns, expressions);
    }

    @Override
    protected Array<Column> computeOutput() {
      return columns;
    }

    @Override
    protected void write(NodeWriter out) {
      out.list(columns).list(expressions());
    }
  }

  private static LogicalPlan pushIntoScan(Filter filter) {
    return filter.child() instanceof Relation relation
            && !filter.contains(Trait.SUBQUERY)
            && filter.outerReferences().isEmpty()
        ? new Scan(relation.table(), relation.output(), filter.expressions())
        : filter;
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT a FROM t WHERE b > 5",
        "SELECT count(*) FROM t WHERE b > 5",
        "SELECT * FROM (SELECT * FROM t WHERE b > 5) FULL JOIN u ON a = c",
        "WITH w AS (SELECT * FROM t WHERE b > 5) SELECT x.a, y.b FROM w x, w y WHERE x.a <= y.a",
        "SELECT c, (SELECT max(a) FROM t WHERE b > 5) FROM u",
        "SELECT c FROM u WHERE c NOT IN (SELECT a FROM t WHERE b > 5)",
        "SELECT (SELECT count(*) FROM (SELECT * FROM t WHERE b > 5) WHERE a < c) FROM u WHERE d > 0",
        "SELECT * FROM (SELECT d FROM u WHERE c > 0), LATERAL (SELECT max(b) FROM t WHERE b < d)",
        "SELECT a FROM t WHERE b > 5 EXCEPT ALL SELECT c FROM u WHERE d > 10"
      })
  void theBuiltInRulesWorkAroundItInEveryPhase(String sql) {
    for (Phase phase : Phase.values()) {
      Planner planner =
          Planner.builder()
              .catalog(Catalogs.fromDdl(TABLES))
              .rule(phase, Rule.on("PushIntoScan", Filter.class, OwnNodesTest::pushIntoScan))
              .listener(RuleListener.checkingInvariants())
              .build();
      LogicalPlan analyzed = planner.analyze(sql).plan();
      LogicalPlan optimized = planner.optimize(analyzed);
      assertThat(optimized.explain()).as("%s", phase).contains("Scan");
      assertThat(optimized.outerReferences().isEmpty()).isTrue();
      assertThat(planner.run(optimized))
          .as("%s%n%s", phase, optimized)
          .containsExactlyInAnyOrderElementsOf(planner.run(analyzed));
    }
  }
}
