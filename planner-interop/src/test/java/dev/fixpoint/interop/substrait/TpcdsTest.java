package dev.fixpoint.interop.substrait;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.interop.TestDatabase;
import dev.fixpoint.interop.TpcdsData;
import dev.fixpoint.interop.jdbc.JdbcCatalog;
import dev.fixpoint.interop.sql.SqlDialect;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.sql.Planner;
import io.substrait.proto.Plan;
import io.vavr.collection.Array;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * On DataFusion, each optimized plan of TPC-DS gives the rows that its SQL gives on DuckDB, or
 * fails aloud. The last LIMIT is left out, since it may cut between rows that tie.
 */
@Tag("engines")
final class TpcdsTest {
  @Test
  void onDataFusion(@TempDir Path folder) throws Exception {
    String shared = System.getProperty("fixpoint.shared");
    assumeTrue(shared != null, "the queries are in the folder that -Dfixpoint.shared names");
    Path workload = Path.of(shared, "workloads", "tpcds");
    List<String> wrong = new ArrayList<>();
    List<String> failed = new ArrayList<>();
    int right = 0;
    try (DataFusion engine = new DataFusion(folder);
        Connection duckDb = TestDatabase.DUCKDB.open();
        Stream<Path> files = Files.list(workload.resolve("queries"))) {
      TpcdsData.load(duckDb, Files.readString(workload.resolve("schema.sql")));
      engine.copyTablesOf(duckDb);
      Planner planner = Planner.builder().catalog(JdbcCatalog.of(duckDb)).build();
      SubstraitWriter writer =
          SubstraitWriter.of(planner)
              .withTarget(SubstraitWriter.Target.DATAFUSION_44)
              .withTableNames(name -> Array.of(name.name()));
      for (Path file : files.sorted().toList()) {
        String query =
            Files.readString(file).strip().replaceFirst("(?i)(\\blimit\\s+\\d+\\s*)?;?$", "");
        LogicalPlan plan = planner.optimize(planner.analyze(query).plan());
        Answer expected = Answer.of(duckDb, SqlDialect.duckdb().write(plan));
        try {
          Plan written = writer.write(plan);
          String difference = difference(engine.run(written, duckDb), expected);
          if (difference.isEmpty()) {
            right++;
          } else {
            wrong.add(file.getFileName() + ": " + difference);
          }
        } catch (IOException | SqlException aloud) {
          failed.add(file.getFileName() + ": " + aloud.getMessage().lines().findFirst().orElse(""));
        }
      }
    }
    System.out.println(
        right
            + " plans give the right rows on DataFusion; these fail:\n"
            + String.join("\n", failed));
    assertThat(wrong).isEmpty();
    assertThat(right).isGreaterThanOrEqualTo(80);
  }

  private static String difference(Answer actual, Answer expected) {
    List<List<String>> left = new ArrayList<>(actual.rows());
    for (List<String> row : expected.rows()) {
      int at = left.indexOf(row);
      at =
          at >= 0
              ? at
              : IntStream.range(0, left.size())
                  .filter(i -> agree(left.get(i), row))
                  .findFirst()
                  .orElse(-1);
      if (at < 0) {
        return "lacks " + row + " among " + left.stream().limit(3).toList();
      }
      left.remove(at);
    }
    return left.isEmpty() ? "" : "also has " + left.get(0);
  }

  /** DataFusion cuts a decimal quotient off where Spark rounds it. */
  private static boolean agree(List<String> ours, List<String> theirs) {
    return IntStream.range(0, ours.size())
        .allMatch(
            i ->
                ours.get(i).equals(theirs.get(i))
                    || (ours.get(i).matches("-?[\\d.]+")
                        && theirs.get(i).matches("-?[\\d.]+")
                        && Math.abs(
                                Double.parseDouble(ours.get(i)) - Double.parseDouble(theirs.get(i)))
                            <= 1.1e-6));
  }
}
