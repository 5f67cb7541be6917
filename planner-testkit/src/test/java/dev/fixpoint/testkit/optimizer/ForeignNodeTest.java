package dev.fixpoint.testkit.optimizer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.NodeWriter;
import dev.fixpoint.optimizer.Phase;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Sort;
import dev.fixpoint.rule.Rule;
import dev.fixpoint.rule.RuleListener;
import dev.fixpoint.sql.Planner;
import dev.fixpoint.sql.Session;
import io.vavr.collection.Array;
import org.junit.jupiter.api.Test;

/** The built-in rules assume nothing of a node that an engine defines. */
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
}
