package dev.fixpoint.cli;

import dev.fixpoint.catalog.Table;
import dev.fixpoint.cli.database.Database;
import dev.fixpoint.cli.io.UsageException;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.display.DisplayText;
import dev.fixpoint.statistics.file.StatisticsFile;
import io.vavr.collection.Array;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

@Command(
    name = "statistics",
    description = "Scan a database's tables, and write a file for --statistics.")
@SuppressWarnings("NullAway.Init") // picocli fills in the fields.
final class StatisticsCommand implements Runnable {
  @ParentCommand private Main main;

  @Parameters(
      paramLabel = "TABLE",
      description = "TABLE or SCHEMA.TABLE; by default all tables of the current schema.")
  private List<String> tables = new ArrayList<>();

  @Option(
      names = "--jdbc",
      required = true,
      paramLabel = "URL",
      description = "The database; its password is FIXPOINT_JDBC_PASSWORD.")
  private String jdbcUrl;

  @Option(names = "--jdbc-driver", paramLabel = "JAR", description = "Add a driver for --jdbc.")
  private List<Path> driverJars = new ArrayList<>();

  @Option(
      names = "--output",
      required = true,
      paramLabel = "FILE",
      description = "The file to write. It holds values of the tables.")
  private Path output;

  private int started;

  /** Reads the file that {@code --statistics} names. */
  static StatisticsFile read(Path file) {
    try {
      return StatisticsFile.read(Files.readAllBytes(file));
    } catch (IOException e) {
      throw new UsageException("cannot read the statistics file " + file);
    } catch (SqlException e) {
      throw new UsageException(file + ": " + e.diagnostic().message());
    }
  }

  /**
   * The draft is made first, so that a wrong path shows before the scan. Only its owner can read
   * it, and it replaces the output only when it is whole.
   */
  @Override
  public void run() {
    Path folder = output.toAbsolutePath().getParent();
    if (folder == null || (Files.exists(output) && !Files.isRegularFile(output))) {
      throw new UsageException("--output needs a regular file, not " + output);
    }
    try {
      Path draft = Files.createTempFile(folder, ".statistics", null);
      try {
        Files.write(draft, gather());
        Files.move(draft, output, StandardCopyOption.ATOMIC_MOVE);
      } finally {
        Files.deleteIfExists(draft);
      }
    } catch (IOException e) {
      throw new UsageException("cannot write " + output);
    }
  }

  private byte[] gather() {
    try (Database database = Database.connect(jdbcUrl, driverJars)) {
      Array<Table> gathered = database.gatherStatistics(tables, this::showProgress);
      if (gathered.isEmpty()) {
        throw new UsageException("the database's current schema has no tables");
      }
      return StatisticsFile.write(gathered);
    }
  }

  private void showProgress(Table table, int total) {
    main.streams()
        .printError(
            "["
                + ++started
                + "/"
                + total
                + "] "
                + DisplayText.onOneLine(table.name().name())
                + "\n");
  }
}
