package dev.fixpoint.testkit.optimizer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.ColumnSet;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.facts.Constraints;
import dev.fixpoint.facts.PlanFacts;
import dev.fixpoint.plan.Filter;
import dev.fixpoint.plan.Join;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.sql.Planner;
import dev.fixpoint.sql.Session;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Plan facts, as a user's rule asks for them. */
class PlanFactsTest {
  private final Session session = Planner.builder().build().newSession();
  private final PlanFacts facts = new PlanFacts();

  PlanFactsTest() {
    session.execute(
        """
        CREATE TABLE t (a INT, b INT, f DOUBLE, g DOUBLE);
        CREATE TABLE k (id INT PRIMARY KEY, m INT NOT NULL, o INT UNIQUE)
        """);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          SELECT * FROM k                                                            | id m
          SELECT m + 1 AS c, try_add(m, 1) AS d, coalesce(o, m) AS e FROM k          | c e
          SELECT a, b FROM t WHERE a + 1 > 0 AND coalesce(b, 0) = 0                  | a
          SELECT a, b FROM t WHERE (a = 1 AND b = 1) OR a = 2                        | a
          SELECT a, b FROM t WHERE NOT (a IN (1, b))                                 | a b
          SELECT a, b FROM t WHERE a IN (1, b)                                       | a
          SELECT a, m, o FROM t JOIN k ON a = o                                      | a m o
          SELECT a, m FROM t LEFT JOIN k ON a = id                                   | ''
          SELECT a, m FROM t RIGHT JOIN k ON a = id                                  | m
          SELECT a FROM t LEFT SEMI JOIN k ON a = id                                 | a
          SELECT a FROM t LEFT ANTI JOIN k ON a = id                                 | ''
          SELECT count(o) AS c, max(m) AS d FROM k                                   | c
          SELECT m, max(id) AS c, max(id) FILTER (WHERE o > 1) AS d FROM k GROUP BY m | m c
          SELECT id, m FROM k GROUP BY GROUPING SETS ((id, m), (id))                 | id
          SELECT rank() OVER (ORDER BY m) AS c, lag(m) OVER (ORDER BY m) AS d FROM k | c
          SELECT id, m FROM k UNION ALL SELECT m, o FROM k                           | id
          SELECT o FROM k INTERSECT SELECT m FROM k                                  | o
          SELECT o FROM k EXCEPT SELECT m FROM k                                     | ''
          SELECT * FROM VALUES (1, 1), (2, NULL) v (c, d)                            | c
          SELECT (SELECT m FROM k) AS c, EXISTS (SELECT m FROM k) AS d               | d
          """)
  void columnsThatAreNeverNull(String sql, String names) {
    LogicalPlan plan = plan(sql);

    assertThat(namesOf(facts.notNull(plan), plan)).isEqualTo(names);
    assertThat(namesOf(facts.constraints(plan).notNull(), plan)).isEqualTo(names);
    assertThat(plan.output())
        .allMatch(column -> facts.isNullable(column, plan) != facts.notNull(plan).contains(column));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          SELECT * FROM t WHERE a > 5                                | a >= 5           | always
          SELECT * FROM t WHERE a >= 5                               | a > 5            | open
          SELECT * FROM t WHERE a > 5                                | a <= 5           | never
          SELECT * FROM t WHERE a > 5                                | a <> 5           | always
          SELECT * FROM t WHERE a IN (1, 2)                          | a IN (1, 2, 3)   | always
          SELECT * FROM t WHERE a IN (1, 2)                          | a = 1            | open
          SELECT * FROM t WHERE a IN (1, 2)                          | a = 0 OR a > 2   | never
          SELECT * FROM t WHERE a IS NULL                            | a + 1 > 0        | never
          SELECT * FROM t WHERE a = b AND b > 5                      | a > 1            | always
          SELECT * FROM t WHERE a = b                                | a <> b           | never
          SELECT * FROM t WHERE a <=> b                              | a = b            | open
          SELECT * FROM t WHERE a < b                                | b >= a           | always
          SELECT * FROM t WHERE a < b                                | a = b            | never
          SELECT * FROM t WHERE a <= b                               | a < b            | open
          SELECT * FROM t WHERE a % 2 = 1                            | a % 2 = 0        | never
          SELECT * FROM t WHERE (a = 1 AND b = 1) OR a = 2           | a < 3            | always
          SELECT * FROM t WHERE (a = 1 AND b = 1) OR a = 2           | b = 1            | open
          SELECT * FROM t WHERE f = g AND string(f) = "0.0"          | string(g) = "0.0" | open
          SELECT * FROM t WHERE f > rand()                           | f > rand()       | open
          SELECT a AS c FROM t WHERE a > 5 ORDER BY b LIMIT 3        | c > 5            | always
          SELECT m FROM t JOIN k ON a = m WHERE a > 5                | m > 5            | always
          SELECT m FROM t LEFT JOIN k ON a = m AND m > 5             | m > 5            | open
          SELECT a FROM t LEFT SEMI JOIN k ON a = m AND m > 5        | a > 5            | always
          SELECT a FROM t WHERE a > 5 GROUP BY a                     | a > 5            | always
          SELECT a FROM t WHERE a > 5 GROUP BY ROLLUP (a)            | a > 5            | open
          SELECT a FROM t WHERE a > 5 UNION SELECT 7                 | a > 5            | always
          SELECT a FROM t WHERE a > 5 UNION SELECT 3                 | a > 5            | open
          """)
  void conditionsThatAreDecided(String sql, String condition, String verdict) {
    Filter asked =
        plan("SELECT * FROM (" + sql + ") WHERE " + condition).collect(Filter.class).head();
    Constraints known = facts.constraints(asked.child());

    assertThat(known.implies(asked.condition())).isEqualTo(verdict.equals("always"));
    assertThat(known.contradicts(asked.condition())).isEqualTo(verdict.equals("never"));
  }

  @Test
  void constantsAndEquivalentColumns() {
    LogicalPlan plan = plan("SELECT * FROM t WHERE a = b AND b = 5 AND f = g AND g = 0e0");
    Constraints known = facts.constraints(plan);
    Column a = plan.output().get(0);
    Column f = plan.output().get(2);

    assertThat(known.equivalentTo(a).map(Column::name)).containsExactly("a", "b");
    assertThat(known.predicatesOn(a).mkString()).isEqualTo("(a#0 = 5)");
    assertThat(known.constantOf(a)).containsExactly(Literal.of(5));
    assertThat(known.equivalentTo(f)).containsExactly(f);
    assertThat(known.constantOf(plan.output().get(3))).as("either zero").isEmpty();
    assertThat(namesOf(known.constantColumns(), plan)).isEqualTo("a b g");
  }

  @Test
  void pairsOfAnOuterJoinAreNotPaddedYet() {
    Join join = plan("SELECT * FROM t FULL JOIN k ON a = id").collect(Join.class).single();

    assertThat(namesOf(facts.constraintsOfPairs(join).notNull(), join)).isEqualTo("id m");
    assertThat(facts.constraints(join).notNull()).isEqualTo(ColumnSet.EMPTY);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          SELECT id FROM k                                                  | true
          SELECT o FROM k                                                   | false
          SELECT CAST(id AS BIGINT) FROM k                                  | true
          SELECT id % 2 FROM k                                              | false
          SELECT DISTINCT a, b FROM t                                       | true
          SELECT a FROM t GROUP BY a, b                                     | false
          SELECT a FROM t WHERE b = 1 GROUP BY a, b HAVING b = 1            | true
          SELECT a FROM t GROUP BY ROLLUP (a)                               | false
          SELECT l.id FROM k l LEFT JOIN k r ON l.m = r.id                  | true
          SELECT r.id FROM k l LEFT JOIN k r ON l.id = r.id                 | false
          SELECT l.id FROM k l JOIN k r ON l.m = r.m                        | false
          SELECT l.id, r.id FROM k l JOIN k r ON l.m = r.m                  | true
          SELECT l.id, r.id FROM k l FULL JOIN k r ON l.m = r.m             | false
          SELECT id FROM k LEFT SEMI JOIN t ON m = a                        | true
          SELECT id FROM k UNION ALL SELECT id FROM k                       | false
          SELECT a FROM t EXCEPT SELECT b FROM t                            | true
          SELECT id FROM k LATERAL VIEW explode(array(1, 2)) AS e           | false
          """)
  void wholeRowsThatAreUnique(String sql, boolean isUnique) {
    LogicalPlan plan = plan(sql);

    assertThat(facts.isUnique(plan, plan.outputSet())).isEqualTo(isUnique);
  }

  @Test
  void keysAndMatches() {
    Join join = plan("SELECT * FROM t JOIN k ON a + 1 = id").collect(Join.class).single();

    assertThat(facts.uniqueKeys(join.right()).map(key -> namesOf(key, join))).containsExactly("id");
    assertThat(facts.matchesAtMostOnce(join.right(), join.condition())).isTrue();
    assertThat(facts.matchesAtMostOnce(join.left(), join.condition())).isFalse();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          SELECT * FROM t                                                     | 0 |
          SELECT max(a) FROM t                                                | 1 | 1
          SELECT max(a) FROM t HAVING max(a) > 1                              | 0 | 1
          SELECT * FROM k WHERE id = 7                                        | 0 | 1
          SELECT * FROM k WHERE id = m                                        | 0 |
          SELECT * FROM t LIMIT 5 OFFSET 2                                    | 0 | 5
          SELECT * FROM VALUES 1, 2, 3 LIMIT 5 OFFSET 2                       | 1 | 1
          SELECT DISTINCT * FROM VALUES 1, 2, 3                               | 1 | 3
          SELECT 1 UNION ALL (SELECT a FROM t LIMIT 2)                        | 1 | 3
          SELECT * FROM (FROM t LIMIT 2), (FROM k LIMIT 3)                    | 0 | 6
          SELECT * FROM (FROM t LIMIT 2) LEFT JOIN k ON a = id                | 0 | 2
          SELECT * FROM (SELECT 1 AS c) FULL JOIN (SELECT 2 AS d) ON c = d    | 1 | 2
          SELECT count(*) FROM (FROM t LIMIT 2) GROUP BY ROLLUP (a, b)        | 1 | 5
          """)
  void boundsOnRows(String sql, long fewest, Long most) {
    LogicalPlan plan = plan(sql);

    assertThat(facts.minRows(plan)).isEqualTo(fewest);
    assertThat(facts.maxRows(plan)).isEqualTo(most == null ? PlanFacts.UNBOUNDED : most);
  }

  @Test
  void determinismReachesIntoSubqueries() {
    assertThat(facts.isDeterministic(plan("SELECT a, current_date() FROM t"))).isTrue();
    assertThat(facts.isDeterministic(plan("SELECT a FROM t WHERE f > (SELECT rand())"))).isFalse();
  }

  private LogicalPlan plan(String sql) {
    return session.execute(sql).single().analyzed();
  }

  private static String namesOf(ColumnSet columns, LogicalPlan plan) {
    return plan.output().filter(columns::contains).map(Column::name).mkString(" ");
  }
}
