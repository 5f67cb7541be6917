package dev.fixpoint.testkit.optimizer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.sql.Planner;
import dev.fixpoint.sql.Session;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The benchmarks' queries, where {@code -Dfixpoint.shared} names the folder that has them. */
class WorkloadPlansTest {
  @ParameterizedTest
  @ValueSource(strings = {"tpch", "tpcds", "job", "clickbench"})
  void everyPlanIsFinished(String name) throws IOException {
    String shared = System.getProperty("fixpoint.shared");
    assumeTrue(shared != null, "-Dfixpoint.shared names no folder of workloads");
    Path workload = Path.of(shared, "workloads", name);
    Session session = Planner.builder().build().newSession();
    session.execute(Files.readString(workload.resolve("schema.sql")));
    List<Path> files;
    try (Stream<Path> all = Files.list(workload.resolve("queries"))) {
      files = all.sorted().toList();
    }

    assertThat(files).isNotEmpty();
    for (Path file : files) {
      LogicalPlan analyzed = session.execute(Files.readString(file)).single().analyzed();
      assertThatCode(() -> FinishedPlans.optimizeAndCheck(analyzed, false))
          .as(file.toString())
          .doesNotThrowAnyException();
    }
  }
}
