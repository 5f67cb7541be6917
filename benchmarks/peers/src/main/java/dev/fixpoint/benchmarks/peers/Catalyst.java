package dev.fixpoint.benchmarks.peers;

import dev.fixpoint.benchmarks.speed.Engine;
import dev.fixpoint.diagnostic.Source;
import dev.fixpoint.sql.Planner;
import dev.fixpoint.sql.Statement;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.FileUtils;
import org.apache.spark.sql.catalyst.QueryPlanningTracker;
import org.apache.spark.sql.catalyst.parser.ParseException;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.internal.SessionState;
import scala.Option;

/** Spark's parser, analyzer and optimizer, with no Dataset or physical planning around them. */
public final class Catalyst implements Engine {
  @Override
  public String name() {
    return "Catalyst";
  }

  @Override
  public Instance open(String schema) throws IOException {
    Path warehouse = Files.createTempDirectory("catalyst");
    SparkSession spark =
        SparkSession.builder()
            .master("local[1]")
            .config("spark.driver.host", "127.0.0.1")
            .config("spark.driver.bindAddress", "127.0.0.1")
            .config("spark.ui.enabled", false)
            .config("spark.sql.warehouse.dir", warehouse.toString())
            .config("spark.sql.session.timeZone", "UTC")
            // These two rest on statistics, and have no counterpart in the other planners.
            .config("spark.sql.optimizer.runtime.bloomFilter.enabled", false)
            .config("spark.sql.optimizer.dynamicPartitionPruning.enabled", false)
            .getOrCreate();
    for (Statement ddl : Planner.builder().build().newSession().split(new Source("", schema))) {
      spark.sql(ddl.span().text());
    }
    return new Started(spark, warehouse);
  }

  private record Started(SparkSession spark, Path warehouse) implements Instance {
    @Override
    public Object plan(String sql) throws ParseException {
      SparkSession.setActiveSession(spark);
      SessionState state = spark.sessionState();
      LogicalPlan parsed = state.sqlParser().parsePlan(sql);
      LogicalPlan analyzed =
          state.analyzer().executeAndCheck(parsed, new QueryPlanningTracker(Option.empty()));
      return state.optimizer().execute(analyzed);
    }

    @Override
    public void close() throws IOException {
      spark.stop();
      FileUtils.deleteDirectory(warehouse.toFile());
    }
  }
}
