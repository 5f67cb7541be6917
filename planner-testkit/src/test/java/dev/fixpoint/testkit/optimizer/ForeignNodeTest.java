package dev.fixpoint.testkit.optimizer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.ColumnSet;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.NodeWriter;
import dev.fixpoint.expr.Operator;
import dev.fixpoint.facts.NodeFacts;
import dev.fixpoint.facts.PlanFacts;
import dev.fixpoint.interpreter.ExecutablePlan;
import dev.fixpoint.optimizer.Phase;
import dev.fixpoint.plan.Filter;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Sort;
import dev.fixpoint.rule.FilterableNode;
import dev.fixpoint.rule.PrunableNode;
import dev.fixpoint.rule.RowWiseNode;
import dev.fixpoint.rule.Rule;
import dev.fixpoint.rule.RuleListener;
import dev.fixpoint.sql.Planner;
import dev.fixpoint.sql.Query;
import dev.fixpoint.sql.Session;
import io.vavr.collection.Array;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The built-in rules assume nothing of a node that an engine defines, unless it opts in. */
class ForeignNodeTest {
  /** Takes the place of each ORDER BY, and could do anything with its input's rows. */
  private static final class Opaque extends LogicalPlan {
    Opaque(LogicalPlan child) {
      super(Array.of(child), Array.empty());
    }

    @Override
    protected LogicalPlan copy(Array<LogicalPlan> children, Array<Expression> expressions) {
      return new Opaque(children.head());
    }

    @Override
    protected Array<Column> computeOutput() {
      return children().head().output();
    }

    @Override
    protected void write(NodeWriter out) {}
  }

  @Test
  void itKeepsAllOfItsInputAndNoFilterPassesIt() {
    assertThat(optimized("SELECT a AS a FROM (SELECT * FROM t ORDER BY b) WHERE a > 1"))
        .isEqualTo(
            """
            Project [a#0 AS a#2]
            └─ Filter (a#0 > 1)
               └─ Opaque
                  └─ Relation t [a#0, b#1]
            """);
  }

  @Test
  void whatHoldsBelowItDoesNotHoldAbove() {
    assertThat(
            optimized(
                "SELECT a + 1 AS c FROM (SELECT a FROM t WHERE a = 1 ORDER BY a) WHERE a IS NULL OR a > 1"))
        .isEqualTo(
            """
            Project [(a#0 + 1) AS c#2]
            └─ Filter (isnull(a#0) OR (a#0 > 1))
               └─ Opaque
                  └─ Project [a#0]
                     └─ Filter (a#0 = 1)
                        └─ Relation t [a#0, b#1]
            """);
  }

  @Test
  void anOuterJoinBelowItKeepsItsPaddingAndASemiJoinStaysAbove() {
    String padded = "(SELECT r.b FROM t l LEFT JOIN t r ON l.a = r.a ORDER BY 1) p";

    assertThat(optimized("SELECT * FROM " + padded + " LEFT SEMI JOIN t ON p.b = t.a"))
        .containsSubsequence("Join SEMI", "Filter isnotnull", "Opaque", "Join LEFT");
  }

  private static String optimized(String sql) {
    Session session =
        Planner.builder()
            .rule(Phase.EARLY, Rule.on("MakeOpaque", Sort.class, sort -> new Opaque(sort.child())))
            .listener(RuleListener.checkingInvariants())
            .build()
            .newSession();
    session.execute("CREATE TABLE t (a INT, b INT)");
    return session.execute(sql).single().optimized().explain();
  }

  /** Gives the rows for which its condition is true, and says all that it can. */
  private static final class Keep extends LogicalPlan
      implements PrunableNode, FilterableNode, RowWiseNode, NodeFacts, ExecutablePlan {
    Keep(Expression condition, LogicalPlan child) {
      super(Array.of(child), Array.of(condition));
    }

    @Override
    protected LogicalPlan copy(Array<LogicalPlan> children, Array<Expression> expressions) {
      return new Keep(expressions.head(), children.head());
    }

    @Override
    protected Array<Column> computeOutput() {
      return children().head().output();
    }

    @Override
    protected void write(NodeWriter out) {
      out.list(expressions());
    }

    @Override
    public LogicalPlan withOnly(ColumnSet needed) {
      return this;
    }

    @Override
    public ColumnSet pushableColumns() {
      return outputSet();
    }

    @Override
    public Array<ColumnSet> uniqueKeys(PlanFacts facts) {
      return facts.uniqueKeys(children().head());
    }

    @Override
    public Array<Expression> predicates(PlanFacts facts) {
      return expressions();
    }

    @Override
    public java.util.Iterator<List<Object>> rows(Context context) {
      LogicalPlan child = children().head();
      return io.vavr.collection.Iterator.ofAll(context.rowsOf(child))
          .filter(row -> Boolean.TRUE.equals(context.evaluate(expressions().head(), child, row)));
    }
  }

  @Test
  void oneThatOptsInIsPrunedFilteredAndBelieved() {
    Query query = keeping("SELECT DISTINCT a FROM (SELECT * FROM t WHERE b % 2 = 0) WHERE b < 5");
    assertThat(query.optimized().explain())
        .isEqualTo(
            """
            Project [a#0]
            └─ Keep [((b#1 % 2) = 0)]
               └─ Project [a#0, b#1]
                  └─ Filter (b#1 < 5)
                     └─ Relation t [a#0, b#1, c#2]
            """);
    assertThat(query.rows().mkString()).isEqualTo("[1]");
  }

  @Test
  void aRowWiseOneIsUnnested() {
    Query query = keeping("SELECT a, (SELECT count(*) FROM t WHERE b % o.a = 0) FROM t o");
    assertThat(query.optimized().explain()).contains("Keep").doesNotContain("Lateral", "subquery:");
    assertThat(query.rows().map(Object::toString))
        .containsExactlyInAnyOrder("[1, 3]", "[2, 2]", "[3, 2]");
  }

  /** Each filter that takes a remainder becomes a {@link Keep}. */
  private static Query keeping(String sql) {
    Rule keep =
        Rule.on(
            "MakeKeep",
            Filter.class,
            filter ->
                filter.condition().exists(node -> node.is(Operator.REMAINDER))
                    ? new Keep(filter.condition(), filter.child())
                    : filter);
    Session session =
        Planner.builder()
            .rule(Phase.EARLY, keep)
            .listener(RuleListener.checkingInvariants())
            .build()
            .newSession();
    session.execute(
        """
        CREATE TABLE t (a INT PRIMARY KEY, b INT, c INT);
        INSERT INTO t VALUES (1, 2, 0), (2, 3, 0), (3, 6, 0)""");
    return session.execute(sql).single();
  }
}
