package dev.fixpoint.interop.substrait;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.fixpoint.interop.TestDatabase;
import dev.fixpoint.interop.TpchData;
import dev.fixpoint.interop.jdbc.JdbcCatalog;
import dev.fixpoint.sql.Planner;
import io.substrait.proto.Plan;
import io.vavr.collection.Array;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The optimized plans of TPC-H must give the rows that DuckDB gives for the queries' own text. */
class TpchTest {
  private interface Engine {
    Answer run(Plan plan) throws Exception;
  }

  private static Path queries;
  private static Connection duckDb;

  @BeforeAll
  static void load() throws SQLException, IOException {
    String shared = System.getProperty("fixpoint.shared");
    assumeTrue(shared != null, "the queries are in the folder that -Dfixpoint.shared names");
    queries = Path.of(shared, "workloads", "tpch", "queries");
    duckDb = TpchData.open(TestDatabase.DUCKDB);
  }

  @AfterAll
  static void disconnect() throws SQLException {
    if (duckDb != null) {
      duckDb.close();
    }
  }

  @Test
  void asIsthmussCalcitePlans() throws Exception {
    check(
        SubstraitWriter.Target.ISTHMUS_0_89,
        plan -> Answer.of(duckDb, Isthmus.calcitePlan(plan)),
        22);
  }

  /** Calcite gives a table under some semi joins two aliases, which is not SQL. */
  @Test
  void asIsthmussSql() throws Exception {
    check(SubstraitWriter.Target.ISTHMUS_0_89, plan -> Answer.of(duckDb, Isthmus.ownSql(plan)), 19);
  }

  /** DataFusion 44 takes no enumeration argument, and so no {@code extract}. */
  @Test
  @Tag("engines")
  void onDataFusion(@TempDir Path folder) throws Exception {
    try (DataFusion engine = new DataFusion(folder)) {
      engine.copyTablesOf(duckDb);
      check(SubstraitWriter.Target.DATAFUSION_44, plan -> engine.run(plan, duckDb), 19);
    }
  }

  /** Each query gives the right rows or fails aloud. */
  private static void check(SubstraitWriter.Target target, Engine engine, int leastRight)
      throws Exception {
    Planner planner = Planner.builder().catalog(JdbcCatalog.of(duckDb)).build();
    SubstraitWriter writer =
        SubstraitWriter.of(planner)
            .withTarget(target)
            .withTableNames(name -> Array.of(name.name()));
    List<String> failed = new ArrayList<>();
    for (int number = 1; number <= 22; number++) {
      String sql = Files.readString(queries.resolve("q" + number + ".sql"));
      Plan plan = writer.write(planner.optimize(planner.analyze(sql).plan()));
      Declarations.check(plan);

      Answer answer;
      try {
        answer = engine.run(plan);
      } catch (SQLException | IOException aloud) {
        failed.add(number + ": " + aloud.getMessage().lines().findFirst().orElse(""));
        continue;
      }
      assertThat(answer.rows())
          .as("query " + number)
          .usingRecursiveComparison()
          .withEqualsForType(TpchTest::agree, String.class)
          .isEqualTo(Answer.of(duckDb, sql).rows());
    }
    System.out.println("TPC-H for " + target + ", failing aloud: " + failed);
    assertThat(failed).hasSizeLessThanOrEqualTo(22 - leastRight);
  }

  /** DuckDB's averages and quotients are doubles, where Spark's have six places. */
  private static boolean agree(String ours, String theirs) {
    return ours.equals(theirs)
        || (ours.matches("-?\\d+\\.\\d+")
            && Math.abs(Double.parseDouble(ours) - Double.parseDouble(theirs)) <= 1e-6);
  }
}
