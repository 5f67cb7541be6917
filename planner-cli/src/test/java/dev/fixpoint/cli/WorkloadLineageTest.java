package dev.fixpoint.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Holds lineage against the columns that Catalyst's plans read, on the benchmarks' queries. */
class WorkloadLineageTest {
  @ParameterizedTest
  @CsvSource({"tpch, 22", "tpcds, 103", "job, 113", "clickbench, 43"})
  void readsIncludeAllThatCatalystReads(String name, int queries) throws IOException {
    String shared = System.getProperty("fixpoint.shared");
    assumeTrue(shared != null, "-Dfixpoint.shared names no folder of workloads");
    Path workload = Path.of(shared, "workloads", name);
    List<JsonValue> catalysts =
        Files.readAllLines(workload.resolve("catalyst.jsonl")).stream()
            .map(JsonValue::parse)
            .toList();
    List<String> call = new ArrayList<>(List.of("lineage", "--format=json"));
    call.add(workload.resolve("schema.sql").toString());
    catalysts.forEach(plan -> call.add(workload + "/queries/" + plan.get("query").text() + ".sql"));

    Cli ran = Cli.run(call.toArray(String[]::new));

    assertThat(ran.status()).as("%s", ran.lastAnswer()).isZero();
    List<JsonValue> answers =
        ran.answers().stream().filter(answer -> answer.fields().contains("reads")).toList();
    assertThat(answers).hasSize(queries).hasSameSizeAs(catalysts);
    for (int i = 0; i < queries; i++) {
      List<String> reads = answers.get(i).get("reads").strings();
      assertThat(reads.stream().map(WorkloadLineageTest::tableAndColumn))
          .as(catalysts.get(i).get("query").text())
          .containsAll(catalysts.get(i).get("read").strings());
      for (JsonValue column : answers.get(i).get("columns").items()) {
        assertThat(column.get("sources").strings()).isSorted().isSubsetOf(reads);
      }
    }
  }

  private static String tableAndColumn(String name) {
    return name.replace("spark_catalog.default.", "").toLowerCase(Locale.ROOT);
  }
}
