package example.lakehouse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.fixpoint.catalog.FieldPath;
import dev.fixpoint.catalog.ScanSource;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.scan.ColumnRanges;
import dev.fixpoint.type.StructField;
import dev.fixpoint.type.StructType;
import example.lakehouse.Manifest.Bounds;
import example.lakehouse.Manifest.DataFile;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;

/** Some fields of some files of a table. The optimizer narrows both by its offers. */
record FileScan(Path folder, StructType row, Array<DataFile> files, Array<FieldPath> paths)
    implements ScanSource {

  /** A file that may hold a row also holds others, so every condition goes back to the plan. */
  @Override
  public Option<Filtered> applyFilter(Array<Expression> conditions) {
    ColumnRanges ranges = ColumnRanges.of(conditions);
    Array<DataFile> kept =
        files.filter(file -> row.fields().forAll(column -> mayMatch(file, column, ranges)));
    return Option.some(new Filtered(new FileScan(folder, row, kept, paths), conditions));
  }

  private static boolean mayMatch(DataFile file, StructField column, ColumnRanges ranges) {
    Bounds bounds = file.bounds().get(column.name());
    FieldPath path = FieldPath.of(column.name());
    return bounds == null
        || (bounds.nulls() > 0 && ranges.allows(path, null))
        || (bounds.min() != null
            && ranges.allowsBetween(
                path,
                JsonValues.parse(bounds.min(), column.type()),
                JsonValues.parse(bounds.max(), column.type())));
  }

  @Override
  public Option<ScanSource> applyProjection(Array<FieldPath> read) {
    return Option.some(new FileScan(folder, row, files, read));
  }

  @Override
  public Option<Iterator<List<Object>>> rows() {
    return Option.some(files.iterator().flatMap(this::objectsIn).map(this::values));
  }

  private List<Object> values(JsonNode object) {
    return paths
        .map(path -> JsonValues.read(object, row, path.fields().prepend(path.column())))
        .toJavaList();
  }

  private List<JsonNode> objectsIn(DataFile file) {
    Path path = folder.resolve(file.path());
    try {
      return Manifest.JSON
          .readerFor(JsonNode.class)
          .<JsonNode>readValues(Files.readAllBytes(path))
          .readAll();
    } catch (IOException e) {
      throw new SqlException("FAILED_READ_FILE", "cannot read " + path + ": " + e, e);
    }
  }

  @Override
  public String toString() {
    return files.map(DataFile::path).asJava() + ", reading " + paths.asJava();
  }
}
