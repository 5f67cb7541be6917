package dev.fixpoint.interop.substrait;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.fixpoint.interop.TestDatabase;
import dev.fixpoint.interop.jdbc.JdbcCatalog;
import io.substrait.proto.Plan;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;

/** DataFusion in a Python process, with a copy of the tables of a DuckDB database. */
final class DataFusion implements AutoCloseable {
  private final Path folder;
  private final Process python;
  private final BufferedReader replies;

  DataFusion(Path folder) throws IOException {
    String interpreter = System.getenv("FIXPOINT_TEST_DATAFUSION");
    assumeTrue(interpreter != null, "set FIXPOINT_TEST_DATAFUSION to a Python that has DataFusion");
    this.folder = folder;
    try (InputStream script = DataFusion.class.getResourceAsStream("run_plans.py")) {
      python =
          new ProcessBuilder(interpreter, "-c", new String(script.readAllBytes(), UTF_8))
              .redirectError(folder.resolve("errors.log").toFile())
              .start();
    }
    replies = python.inputReader(UTF_8);
  }

  void copyTablesOf(Connection duckDb) throws IOException, SQLException {
    Path tables = Files.createDirectories(folder.resolve("tables"));
    for (String table : JdbcCatalog.of(duckDb).entryNames("default")) {
      TestDatabase.execute(
          duckDb, "COPY \"%s\" TO '%s'".formatted(table, tables.resolve(table + ".parquet")));
    }
  }

  Answer run(Plan plan, Connection duckDb) throws IOException, SQLException {
    Files.write(folder.resolve("plan.bin"), plan.toByteArray());
    python.getOutputStream().write((folder + "\n").getBytes(UTF_8));
    python.getOutputStream().flush();
    String reply = replies.readLine();
    if (!"ok".equals(reply)) {
      throw new IOException(reply == null ? Files.readString(folder.resolve("errors.log")) : reply);
    }
    return Answer.of(duckDb, "FROM '" + folder.resolve("result.parquet") + "'");
  }

  @Override
  public void close() {
    python.destroy();
  }
}
