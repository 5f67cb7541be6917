package dev.fixpoint.benchmarks.speed;

import dev.fixpoint.catalog.StatisticsSource;
import dev.fixpoint.sql.Catalogs;
import dev.fixpoint.sql.Planner;
import dev.fixpoint.statistics.file.StatisticsFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Fixpoint with statistics: those of a file, or made-up ones if the file's name is empty. */
record CostEngine(String file) implements Engine {
  /**
   * Its name starts with this and ends with the file's, which is how that reaches JMH's process.
   */
  static final String PREFIX = "Fixpoint with statistics:";

  @Override
  public String name() {
    return PREFIX + file;
  }

  @Override
  public Instance open(String schema) throws IOException {
    StatisticsSource statistics =
        file.isEmpty()
            ? new MadeUpStatistics()
            : StatisticsFile.read(Files.readAllBytes(Path.of(file)));
    Planner planner =
        Planner.builder().catalog(Catalogs.fromDdl(schema)).statistics(statistics).build();
    return sql -> planner.optimize(planner.analyze(sql).plan());
  }
}
