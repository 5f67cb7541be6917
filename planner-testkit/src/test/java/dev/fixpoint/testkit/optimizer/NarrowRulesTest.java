package dev.fixpoint.testkit.optimizer;

import static dev.fixpoint.testkit.RuleAssertions.assertPlanner;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fixpoint.analysis.QueryContext;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.sql.Planner;
import io.vavr.collection.Array;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/**
 * The property of the rules whose pattern is too narrow for generated plans, on SQL that is aimed
 * at each.
 */
class NarrowRulesTest {
  private static final String COMPARED = " {=|<|<=|>|>=|<>} ";
  private static final String TEST =
      "{a = 1|b > 0|a IS NULL|a <> b|c IN (1, 2)|a = 1 AND b < 2|a = 0 OR b = 1|true}";
  private static final String RANK = "{row_number|rank|dense_rank}()";
  private static final String LIMIT = " LIMIT {1|2|3}{|| OFFSET 1}";

  /** In a template, {@code {x|y}} stands for either. */
  static final Map<String, String> TEMPLATES =
      Map.of(
          "UnwrapTruncationInComparison",
          "SELECT d, s, {year({d|s|n})"
              + COMPARED
              + "{2023|2024}|{date_trunc('{year|quarter|MM|week|day|hour|second|millisecond|x}', {d|s|n})|trunc(d, '{yy|quarter|month|week|day}')}"
              + COMPARED
              + "{DATE '2024-01-01'|DATE '2024-01-02'|DATE '2023-12-31'|TIMESTAMP '2024-01-01 00:00:01'|TIMESTAMP '2023-10-01 00:00:00'}} FROM moments",
          "PropagateConstantsIntoArithmetic",
          "SELECT * FROM t WHERE {a = 1|a = 0|b = a + 1|2 % b = 0} AND {b = a + {0|1|2147483647}|a = 1|b < 2 / a} AND {true|a = 0|1 / (b - 1) < 1|c = b * 2}",
          "CombineRanges",
          "SELECT {a, b, "
              + ranges("{a|a|a|b}", "{0|1|2}")
              + " FROM t|m, "
              + ranges("m", "{-3.10|0.00|0.01|0.02|1.25}")
              + " FROM t|d, "
              + ranges("d", "DATE '{2023-12-31|2024-01-01|2024-01-02|2024-01-08}'")
              + " FROM moments}",
          "ReplaceExceptWithFilter",
          "SELECT a, b FROM t WHERE "
              + TEST
              + " EXCEPT SELECT {a, b|a, b|a, b|b, a} FROM {t|t|t|u} WHERE "
              + TEST,
          "PushSemiJoinThroughUnion",
          "SELECT * FROM (SELECT a, b FROM t UNION ALL SELECT u.b, v.a FROM u {|LEFT} JOIN v ON u.a = v.b) x WHERE {a|b} {|NOT} IN (SELECT b FROM v WHERE "
              + TEST
              + ")",
          "TopNPushDown",
          "SELECT * FROM ({SELECT a, b FROM t UNION ALL SELECT {b|1}, a FROM u|SELECT t.a, {t|u}.b FROM t {LEFT|RIGHT|FULL} JOIN u ON t.a = u.a}) ORDER BY {a|b|a DESC, b|a NULLS LAST}"
              + LIMIT,
          "LimitPushDownThroughWindow",
          "SELECT a, {"
              + RANK
              + "|"
              + RANK
              + "|count(*)} OVER ({||PARTITION BY b} ORDER BY a{| DESC|, b}) AS r FROM t {||ORDER BY a|ORDER BY r|ORDER BY r DESC|ORDER BY b}"
              + LIMIT,
          "InferWindowGroupLimit",
          "SELECT * FROM (SELECT a, "
              + RANK
              + " OVER w AS r, {1|"
              + RANK
              + " OVER w|count(*) OVER w} FROM t WINDOW w AS ({|PARTITION BY b} ORDER BY a)) WHERE r"
              + COMPARED
              + "{1|2}",
          "RemoveDependentGroupingKeys",
          "SELECT {count(*)|sum(t.c)|k.a|k.a, t.a} FROM keyed k {||LEFT|RIGHT|FULL} JOIN t ON k.a = t.a GROUP BY {k.id, |k.id, ||k.id + 1, }k.a, t.a");

  private static final String MORE_TABLES =
      """
      CREATE TABLE keyed (id INT PRIMARY KEY, a INT);
      INSERT INTO keyed VALUES (1, 1), (2, 1), (3, NULL), (4, 2), (5, 7);
      CREATE TABLE moments AS SELECT CAST(s AS DATE) AS d, s, CAST(s AS TIMESTAMP_NTZ) AS n FROM (
        SELECT CAST(col1 AS TIMESTAMP) AS s FROM VALUES (NULL), ('2023-09-30'), ('2023-10-01'), ('2023-12-31 23:59:59.999999'),
          ('2024-01-01'), ('2024-01-01 00:00:01'), ('2024-01-01 00:00:01.5'), ('2024-01-01 01:00:00'), ('2024-01-02'),
          ('2024-01-08'), ('2024-02-01'), ('2024-04-01'), ('2024-12-31 23:59:59'), ('2025-01-01'));
      """;

  private static final Pattern CHOICE = Pattern.compile("\\{([^{}]*)}");

  @TestFactory
  Iterable<DynamicTest> eachRuleIsSound() {
    return Array.ofAll(new TreeMap<>(TEMPLATES).entrySet())
        .map(
            rule ->
                DynamicTest.dynamicTest(
                    rule.getKey(), () -> isSound(rule.getKey(), rule.getValue())));
  }

  private static void isSound(String rule, String template) {
    Random random = new Random(Long.getLong("fixpoint.seed", 1));
    List<String> fired = new ArrayList<>();
    QueryContext listening = QueryContext.DEFAULT.withListener(change -> fired.add(change.rule()));
    for (int i = 0; i < Integer.getInteger("fixpoint.queries", 60); i += 10) {
      String script = new JoinQueries(random).script() + MORE_TABLES;
      Planner planner = OptimizerProperties.plannerOver(script);
      for (int j = 0; j < 10; j++) {
        String sql = expand(template, random);
        try {
          LogicalPlan plan = planner.analyze(sql).plan();
          assertPlanner(planner).on(plan).isSound();
          LogicalPlan optimized = planner.optimize(plan, listening);
          assertThat(planner.optimize(optimized)).as("optimized again").isEqualTo(optimized);
        } catch (AssertionError | RuntimeException e) {
          throw new AssertionError(script + sql + "\n" + e.getMessage(), e);
        }
      }
    }
    assertThat(Collections.frequency(fired, rule)).as("firings").isGreaterThanOrEqualTo(5);
  }

  private static String ranges(String column, String bound) {
    String start = column + " {>|>=} " + bound;
    String end = column + " {<|<=} " + bound;
    return Array.fill(3, "({%1$s AND %2$s|%2$s AND %1$s|%1$s|%2$s})".formatted(start, end))
        .mkString(" OR ");
  }

  private static String expand(String template, Random random) {
    String expanded =
        CHOICE
            .matcher(template)
            .replaceAll(
                choice -> {
                  String[] alternatives = choice.group(1).split("\\|", -1);
                  return alternatives[random.nextInt(alternatives.length)];
                });
    return expanded.equals(template) ? template : expand(expanded, random);
  }
}
