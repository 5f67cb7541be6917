package dev.fixpoint.interop.json;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.optimizer.Fingerprint;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.sql.Catalogs;
import dev.fixpoint.sql.Planner;
import dev.fixpoint.sql.Session;
import io.vavr.collection.Array;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Takes the outside suites and benchmark queries through JSON and fingerprints. */
class SharedPlansTest {
  private static final String SHARED = System.getProperty("fixpoint.shared", "");

  @BeforeAll
  static void needsTheSharedFolder() {
    assumeTrue(!SHARED.isEmpty(), "-Dfixpoint.shared names no folder");
  }

  /** The second planner shares no table with the first, as in another process. */
  @Test
  void workloadPlansComeBackEqualAndHaveFingerprintsOfTheirOwn() throws IOException {
    Map<String, Path> fingerprints = new HashMap<>();
    for (String workload : List.of("tpch", "tpcds", "job", "clickbench")) {
      Path folder = Path.of(SHARED, "workloads", workload);
      String schema = Files.readString(folder.resolve("schema.sql"));
      Planner here = Planner.builder().catalog(Catalogs.fromDdl(schema)).build();
      Planner there = Planner.builder().catalog(Catalogs.fromDdl(schema)).build();
      for (Path file : filesIn(folder.resolve("queries"), ".sql")) {
        LogicalPlan analyzed = here.analyze(Files.readString(file)).plan();
        LogicalPlan optimized = here.optimize(analyzed);
        for (LogicalPlan plan : List.of(analyzed, optimized)) {
          LogicalPlan read = JsonPlans.of(there).read(JsonPlans.of(here).write(plan));
          assertThat(read).as("%s", file).isEqualTo(plan).hasToString(plan.toString());
          assertThat(Fingerprint.of(read)).isEqualTo(Fingerprint.of(plan));
        }
        assertThat(fingerprints.put(Fingerprint.of(optimized), file)).as("%s", file).isNull();
      }
    }
    assertThat(fingerprints).hasSize(281);
  }

  @Test
  void everyPlanOfTheSuitesComesBackEqual() throws IOException {
    List<String> faults = new ArrayList<>();
    int plans = 0;
    for (Path suite : filesIn(Path.of(SHARED, "conformance"), ".jsonl")) {
      if (!suite.getParent().endsWith("pairs") && !suite.getParent().endsWith("random")) {
        plans += run(suite, faults);
      }
    }
    assertThat(faults).isEmpty();
    assertThat(plans).isGreaterThan(10_000);
  }

  private static int run(Path suite, List<String> faults) throws IOException {
    Session session = Planner.builder().build().newSession();
    JsonPlans json = JsonPlans.of(session.planner());
    ObjectMapper mapper = new ObjectMapper();
    int count = 0;
    for (String line : Files.readAllLines(suite)) {
      String sql = mapper.readTree(line).get("sql").asText();
      for (LogicalPlan plan : plansOf(sql, session)) {
        count++;
        try {
          if (!json.read(json.write(plan)).equals(plan)) {
            faults.add("differs: " + sql);
          }
        } catch (SqlException e) {
          faults.add(e.getMessage() + ": " + sql);
        }
      }
    }
    return count;
  }

  static Array<LogicalPlan> plansOf(String sql, Session session) {
    try {
      return session.execute(sql).flatMap(query -> List.of(query.analyzed(), query.optimized()));
    } catch (SqlException e) {
      // The suites also hold statements that must fail.
      return Array.empty();
    }
  }

  private static List<Path> filesIn(Path folder, String suffix) throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      return files.filter(file -> file.toString().endsWith(suffix)).sorted().toList();
    }
  }
}
