package example.lakehouse;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.fixpoint.cast.Casts;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.StructField;
import dev.fixpoint.type.StructType;
import dev.fixpoint.type.TypeKind;
import example.lakehouse.Manifest.Bounds;
import example.lakehouse.Manifest.DataFile;
import io.vavr.collection.Array;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Stores the rows of an INSERT, in one new file for each partition. */
record Appender(Path folder, StructType row) {

  void append(Array<List<Object>> rows) throws IOException {
    Manifest manifest = Manifest.read(folder);
    int key = row.positionsOf(manifest.partitionColumn()).head();
    List<DataFile> added = new ArrayList<>();
    for (Array<List<Object>> partition :
        rows.groupBy(values -> partitionOf(values, key)).values()) {
      added.add(
          write(
              partitionOf(partition.head(), key) + "/" + (manifest.version() + 1) + ".jsonl",
              partition));
    }
    manifest.commit(added, folder);
  }

  /** NULL has a name that no encoded value has. */
  private String partitionOf(List<Object> values, int key) {
    StructField column = row.fields().get(key);
    Object value = values.get(key);
    return column.name()
        + "="
        + (value == null ? "@null" : URLEncoder.encode(Casts.text(value, column.type()), UTF_8));
  }

  private DataFile write(String path, Array<List<Object>> rows) throws IOException {
    List<String> lines = new ArrayList<>();
    for (List<Object> values : rows) {
      lines.add(Manifest.JSON.writeValueAsString(JsonValues.write(values, row)));
    }
    Files.createDirectories(folder.resolve(path).getParent());
    Files.write(folder.resolve(path), lines);

    Map<String, Bounds> bounds = new LinkedHashMap<>();
    row.fields()
        .forEachWithIndex(
            (column, i) -> {
              if (!column.type().is(TypeKind.STRUCT)) {
                bounds.put(
                    column.name(), boundsOf(rows.map(values -> values.get(i)), column.type()));
              }
            });
    return new DataFile(path, rows.size(), bounds);
  }

  private static Bounds boundsOf(Array<Object> values, DataType type) {
    Array<String> sorted =
        values.filter(Objects::nonNull).sorted(type::compare).map(value -> Casts.text(value, type));
    return new Bounds(
        sorted.headOption().getOrNull(),
        sorted.lastOption().getOrNull(),
        values.size() - sorted.size());
  }
}
