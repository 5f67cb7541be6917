package dev.fixpoint.embedding;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fixpoint.analysis.Analysis;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.sql.Planner;
import io.vavr.collection.Array;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

class SharedPlannerTest {
  private static final int THREADS = 8;
  private static final int ROUNDS = 10;
  private static final Array<String> QUERIES =
      Array.of(
          "SELECT name, score FROM adult JOIN exam ON id = studentId WHERE score > 1 + 1 ORDER BY 2",
          "SELECT * FROM student FULL JOIN club USING (id) ORDER BY id",
          "SELECT city, count(*), rank() OVER (ORDER BY city) FROM student GROUP BY ROLLUP (city) ORDER BY ALL",
          "SELECT (SELECT max(score) FROM exam WHERE studentId < id) FROM student WHERE id NOT IN (SELECT id FROM club) ORDER BY 1",
          "WITH RECURSIVE r(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM r WHERE n < 4) SELECT sum(l.n) FROM r l, r",
          "SELECT transform(split(name, '[aeo]'), x -> upper(x)), name LIKE '%d_' FROM student ORDER BY id",
          "SELECT date_format(DATE '2020-01-31' + age, 'yyyy MMM d'), format_number(age / 3, 2) FROM student ORDER BY id",
          "SELECT named_struct('a', age, 'b', name).b FROM student EXCEPT SELECT subject FROM exam ORDER BY 1",
          "SELECT nmae, lenght(city) FROM student",
          "SELECT FROM student WHERE",
          Generated.sql("SELECT age« + #» FROM student ORDER BY 1", 200));

  @Test
  void manyThreadsGetWhatOneGets() throws Exception {
    Planner shared = School.builder().build();
    List<Map<String, String>> results = onManyThreads(sql -> outcome(shared, shared.analyze(sql)));
    Map<String, String> alone =
        QUERIES.toJavaMap(
            TreeMap::new, sql -> sql, sql -> outcome(School.PLANNER, School.PLANNER.analyze(sql)));
    assertThat(alone.values()).filteredOn(outcome -> outcome.contains("Relation")).hasSize(8);
    assertThat(results).hasSize(THREADS * ROUNDS).containsOnly(alone);
  }

  @Test
  void oneAnalysisServesManyThreads() throws Exception {
    Map<String, Analysis> analyses =
        QUERIES.toJavaMap(TreeMap::new, sql -> sql, School.PLANNER::analyze);
    List<Map<String, String>> results =
        onManyThreads(sql -> outcome(School.PLANNER, analyses.get(sql)));
    assertThat(results).containsOnly(results.get(0));
  }

  private static String outcome(Planner planner, Analysis analysis) {
    if (!analysis.isValid()) {
      return analysis.diagnostics().map(fault -> fault + " " + fault.suggestions()).mkString();
    }
    LogicalPlan optimized = planner.optimize(analysis.plan());
    return analysis.plan().explain()
        + optimized.explain()
        + analysis.lineage()
        + planner.run(optimized);
  }

  /** Each round takes the queries in an order of its own. */
  private static List<Map<String, String>> onManyThreads(Function<String, String> work)
      throws Exception {
    List<Callable<Map<String, String>>> rounds = new ArrayList<>();
    for (int seed = 0; seed < THREADS * ROUNDS; seed++) {
      List<String> order = QUERIES.toJavaList();
      Collections.shuffle(order, new Random(seed));
      rounds.add(() -> Array.ofAll(order).toJavaMap(TreeMap::new, sql -> sql, work));
    }
    ExecutorService pool = Executors.newFixedThreadPool(THREADS);
    try {
      List<Map<String, String>> results = new ArrayList<>();
      for (Future<Map<String, String>> round : pool.invokeAll(rounds)) {
        results.add(round.get());
      }
      return results;
    } finally {
      pool.shutdown();
    }
  }
}
