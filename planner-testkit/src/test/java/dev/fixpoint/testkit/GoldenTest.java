package dev.fixpoint.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.fixpoint.sql.Planner;
import dev.fixpoint.testkit.optimizer.ObligingSource;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Runs the golden files; with {@code -Dfixpoint.golden=REGEX}, those whose path has a match. */
public class GoldenTest {
  private static final Path ROOT = Path.of("src/test/resources/golden");

  @TestFactory
  Stream<DynamicTest> goldenFiles() throws IOException {
    String wanted = ".*(" + System.getProperty("fixpoint.golden", "") + ").*";
    List<Path> files;
    try (Stream<Path> all = Files.walk(ROOT)) {
      files =
          all.filter(Files::isRegularFile)
              .filter(file -> ROOT.relativize(file).toString().matches(wanted))
              .sorted()
              .toList();
    }
    assertThat(files).as("golden files that match %s", wanted).isNotEmpty();
    return files.stream()
        .map(
            file ->
                dynamicTest(
                    ROOT.relativize(file).toString(),
                    GoldenFile.at(file).using(() -> plannerFor(file))::verify));
  }

  /** No statement gives a table a source, so the file on scans gets its tables from here. */
  public static Planner.Builder plannerFor(Path file) {
    String table =
        "CREATE TABLE t (k INT, day INT, s STRUCT<a: INT, b: INT>, xs ARRAY<STRUCT<a: INT, b: INT, c: INT>>)";
    return file.endsWith("NegotiateScans.txt")
        ? Planner.builder().catalog(ObligingSource.catalog(table, () -> true))
        : Planner.builder();
  }
}
