package example.lakehouse;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.vavr.collection.Array;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** One version of a table: its columns, and the files that hold its rows. */
record Manifest(long version, String columns, String partitionColumn, List<DataFile> files) {
  static final String FILE_NAME = "manifest.json";
  static final ObjectMapper JSON = new ObjectMapper();

  /** A file with a JSON object on each line, and the bounds of each column that is no struct. */
  record DataFile(String path, long rows, Map<String, Bounds> bounds) {}

  /** The least and the greatest value as text; both are null if all values are. */
  record Bounds(String min, String max, long nulls) {}

  static Manifest read(Path table) {
    try {
      return JSON.readValue(table.resolve(FILE_NAME).toFile(), Manifest.class);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Readers see all of the added files or none. There must be only one writer at a time. */
  void commit(List<DataFile> added, Path table) throws IOException {
    Manifest next =
        new Manifest(
            version + 1, columns, partitionColumn, Array.ofAll(files).appendAll(added).asJava());
    Path draft = table.resolve(FILE_NAME + ".draft");
    JSON.writerWithDefaultPrettyPrinter().writeValue(draft.toFile(), next);
    Files.move(draft, table.resolve(FILE_NAME), ATOMIC_MOVE);
  }
}
