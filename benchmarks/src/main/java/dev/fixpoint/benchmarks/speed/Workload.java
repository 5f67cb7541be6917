package dev.fixpoint.benchmarks.speed;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.SortedMap;
import java.util.TreeMap;

/** A folder's {@code schema.sql}, and the texts of its {@code queries/*.sql} by file name. */
record Workload(String name, String schema, SortedMap<String, String> queries) {
  static Workload read(Path folder) throws IOException {
    SortedMap<String, String> queries = new TreeMap<>();
    try (DirectoryStream<Path> files =
        Files.newDirectoryStream(folder.resolve("queries"), "*.sql")) {
      for (Path file : files) {
        queries.put(nameOf(file), Files.readString(file).strip().replaceFirst(";$", ""));
      }
    }
    return new Workload(
        nameOf(folder.toRealPath()), Files.readString(folder.resolve("schema.sql")), queries);
  }

  private static String nameOf(Path path) {
    return requireNonNull(path.getFileName()).toString();
  }
}
