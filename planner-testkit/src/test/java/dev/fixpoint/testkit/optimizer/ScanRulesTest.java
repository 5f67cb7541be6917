package dev.fixpoint.testkit.optimizer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fixpoint.analysis.QueryContext;
import dev.fixpoint.expr.ColumnIds;
import dev.fixpoint.expr.ColumnSet;
import dev.fixpoint.facts.PlanFacts;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Renumbering;
import dev.fixpoint.rule.PlanInvariants;
import dev.fixpoint.scan.Scan;
import dev.fixpoint.sql.Planner;
import io.vavr.collection.Array;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

/** The rules for nested fields and scans, on generated SQL over tables with structs and sources. */
class ScanRulesTest {
  static final Set<String> RULES =
      Set.of("NestedColumnAliasing", "PruneExplodedFields", "PruneJsonSchema", "NegotiateScans");

  private static final String TABLE =
      """
      CREATE TABLE t (k INT PRIMARY KEY, s STRUCT<a: INT, n: STRUCT<b: INT, c: INT>>,
        xs ARRAY<STRUCT<a: INT, b: INT, n: STRUCT<c: INT, d: INT>>>, j STRING);
      INSERT INTO t VALUES
        (1, (1, (2, NULL)), array((1, 2, (3, 4)), NULL), '{"a": 1, "b": 2}'),
        (2, NULL, array(), '{"a": "x", "b": 1}'),
        (3, (2, NULL), NULL, '{"a": 3'),
        (4, (NULL, (1, 1)), array((NULL, 1, NULL), (2, 2, (NULL, 1))), NULL),
        (5, (1, (1, 3)), array((4, NULL, (1, 1))), '[1]')
      """;
  private static final Array<String> VALUES =
      Array.of(
          "@.k",
          "@.s.a",
          "@.s.n.b",
          "@.s.n.c",
          "@.k + 1",
          "get(@.xs.n.c, 0)",
          "size(@.xs.b)",
          "hash(@.s.n)",
          "from_json(@.j, 'a INT, b INT').b",
          "(SELECT max(i.s.a) FROM lake.default.t i WHERE i.k < @.s.n.b)");
  private static final Array<String> ELEMENT_VALUES =
      Array.of("x.a", "x.b", "x.n.c", "x.n.d", "l.s.a", "hash(x)");

  @Test
  void theOptimizerKeepsTheRowsWhateverASourceAccepts() {
    Map<String, Integer> firings = keepsRows(1, Integer.getInteger("fixpoint.queries", 300));

    RULES.forEach(rule -> assertThat(firings.getOrDefault(rule, 0)).as(rule).isGreaterThan(10));
  }

  /** Checks so many generated queries, and returns how often each rule fired. */
  static Map<String, Integer> keepsRows(long seed, int count) {
    Random random = new Random(seed);
    Map<String, Integer> firings = new HashMap<>();
    Planner planner =
        Planner.builder()
            .catalog(ObligingSource.catalog(TABLE, () -> random.nextInt(5) > 0))
            .strict(true)
            .build();
    QueryContext watched =
        QueryContext.DEFAULT.withListener(
            change -> {
              PlanInvariants.check(change);
              firings.merge(change.rule(), 1, Integer::sum);
            });
    for (int i = 0; i < count; i++) {
      String sql = query(random);
      LogicalPlan analyzed = planner.analyze(sql).plan();
      LogicalPlan optimized = planner.optimize(analyzed, watched);

      for (LogicalPlan plan :
          List.of(
              optimized,
              Scan.inlineAll(optimized),
              Renumbering.copy(optimized, new ColumnIds(0)))) {
        assertThat(planner.run(plan))
            .as("%s%n%s", sql, plan)
            .containsExactlyInAnyOrderElementsOf(planner.run(analyzed));
      }
    }
    return firings;
  }

  private static String query(Random random) {
    Function<String, String> value = table -> pick(VALUES, random).replace("@", table);
    Supplier<String> plain = () -> pick(VALUES.init(), random).replace("@", "l");
    Supplier<String> element = () -> pick(ELEMENT_VALUES, random);
    String where =
        random.nextBoolean()
            ? ""
            : " WHERE " + value.apply("l") + " > 0 AND " + plain.get() + " <= l.k";
    String table = " FROM lake.default.t l";
    return switch (random.nextInt(8)) {
      case 0 -> "SELECT " + value.apply("l") + ", " + value.apply("l") + table + where;
      case 1, 2 ->
          "SELECT %s, %s%s %s JOIN lake.default.t r ON %s = r.s.n.b%s"
              .formatted(
                  value.apply("l"),
                  value.apply("r"),
                  table,
                  pick(Array.of("", "LEFT", "RIGHT", "FULL"), random),
                  plain.get(),
                  where);
      case 3 ->
          "SELECT %s, %s%s LATERAL VIEW %s%s"
              .formatted(
                  element.get(),
                  element.get(),
                  table,
                  pick(
                      Array.of(
                          "explode(xs) AS x",
                          "OUTER explode(xs) AS x",
                          "OUTER posexplode(xs) AS i, x"),
                      random),
                  where);
      case 4 ->
          random.nextBoolean()
              ? "SELECT "
                  + plain.get()
                  + " AS g, max("
                  + plain.get()
                  + "), count(*)"
                  + table
                  + where
                  + " GROUP BY g"
              : "SELECT count(" + plain.get() + ")" + table + where;
      case 5 ->
          "SELECT "
              + value.apply("l")
              + table
              + where
              + " ORDER BY "
              + plain.get()
              + " DESC, k LIMIT 2 OFFSET "
              + random.nextInt(2);
      case 6 ->
          "SELECT "
              + plain.get()
              + ", count("
              + plain.get()
              + ") OVER (PARTITION BY "
              + plain.get()
              + ")"
              + table
              + where;
      default ->
          "SELECT p.a, p.a + 1, "
              + pick(Array.of("p.b", "k", "p.c"), random)
              + " FROM (SELECT k, from_json(j, 'a INT, b INT, c ARRAY<STRUCT<`x y`: INT>>') AS p"
              + table
              + ")"
              + pick(Array.of("", " WHERE p.b > 0"), random);
    };
  }

  private static String pick(Array<String> options, Random random) {
    return options.get(random.nextInt(options.size()));
  }

  @Test
  void aScanKeepsItsTablesFacts() {
    Planner planner = Planner.builder().catalog(ObligingSource.catalog(TABLE, () -> true)).build();
    Scan scan =
        (Scan)
            planner.optimize(
                planner.analyze("SELECT k, s.a FROM lake.default.t WHERE s.a > 1").plan());
    PlanFacts facts = new PlanFacts();

    assertThat(facts.isUnique(scan, ColumnSet.of(scan.output().take(1)))).isTrue();
    assertThat(facts.notNull(scan).contains(scan.output().head())).isTrue();
  }

  @Test
  void aConditionThatNeedsItsGuardIsNotOffered() {
    Planner planner = Planner.builder().catalog(ObligingSource.catalog(TABLE, () -> true)).build();
    String sql =
        "SELECT k FROM lake.default.t WHERE k <> 1 AND 6 DIV (k - 1) > 1 AND j > string(current_date - 7) AND rand() < 2 AND k < 9";

    assertThat(
            planner
                .optimize(planner.analyze(sql).plan())
                .collect(Scan.class)
                .single()
                .enforced()
                .mkString())
        .contains("current_date")
        .doesNotContain("div", "rand", "< 9");
  }
}
