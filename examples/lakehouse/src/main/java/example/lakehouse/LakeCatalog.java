package example.lakehouse;

import dev.fixpoint.catalog.Catalog;
import dev.fixpoint.catalog.CatalogEntry;
import dev.fixpoint.catalog.FieldPath;
import dev.fixpoint.catalog.Table;
import dev.fixpoint.catalog.TableColumn;
import dev.fixpoint.catalog.TableName;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.sql.Planner;
import dev.fixpoint.statistics.ColumnStatistics;
import dev.fixpoint.statistics.TableStatistics;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.StructField;
import dev.fixpoint.type.StructType;
import example.lakehouse.Manifest.Bounds;
import example.lakehouse.Manifest.DataFile;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/** Each folder with a manifest is a table. Planning reads no other file. */
record LakeCatalog(Path root) implements Catalog {
  private static final String VERSION = "version";
  private static final Planner TYPE_PARSER = Planner.builder().build();

  @Override
  public String name() {
    return TableName.DEFAULT_CATALOG;
  }

  @Override
  public Option<CatalogEntry> lookup(String schema, String name, boolean caseSensitive) {
    String folder = caseSensitive ? name : name.toLowerCase(Locale.ROOT);
    // A name must not lead out of the lake, as `../x` would.
    boolean exists =
        schema.equalsIgnoreCase(TableName.DEFAULT_SCHEMA)
            && folder.matches("\\w+")
            && Files.exists(root.resolve(folder).resolve(Manifest.FILE_NAME));
    return Option.when(exists, () -> table(folder));
  }

  Path folderOf(Table table) {
    return root.resolve(table.name().name());
  }

  boolean isCurrent(Table table) {
    return table
        .properties()
        .get(VERSION)
        .equals(Long.toString(Manifest.read(folderOf(table)).version()));
  }

  private Table table(String name) {
    Manifest manifest = Manifest.read(root.resolve(name));
    StructType row = (StructType) TYPE_PARSER.parseSchema(manifest.columns());
    if (!JsonValues.canStore(row)) {
      throw SqlException.unsupported("a table with the columns " + row);
    }
    Array<DataFile> files = Array.ofAll(manifest.files());
    FileScan all =
        new FileScan(
            root.resolve(name),
            row,
            files,
            row.fields().map(column -> FieldPath.of(column.name())));
    Iterable<List<Object>> rows = () -> all.rows().get();
    return Table.of(
            TableName.of(name),
            row.fields().map(column -> TableColumn.of(column.name(), column.type())))
        .withPartitioning(Array.of(Table.PartitionField.of(manifest.partitionColumn())))
        .withProperty(VERSION, Long.toString(manifest.version()))
        .withStatistics(statistics(row, files))
        .withHandle(all)
        .withRows(rows);
  }

  private static TableStatistics statistics(StructType row, Array<DataFile> files) {
    TableStatistics statistics =
        TableStatistics.ofRows(files.map(DataFile::rows).sum().longValue());
    for (StructField column : row.fields()) {
      DataType type = column.type();
      Array<Bounds> bounds = files.flatMap(file -> Option.of(file.bounds().get(column.name())));
      Array<Object> ends =
          bounds
              .filter(each -> each.min() != null)
              .flatMap(each -> List.of(each.min(), each.max()))
              .map(text -> JsonValues.parse(text, type))
              .sorted(type::compare);
      if (!ends.isEmpty()) {
        long nulls = bounds.map(Bounds::nulls).sum().longValue();
        statistics =
            statistics.withColumn(
                column.name(),
                ColumnStatistics.UNKNOWN.withRange(ends.head(), ends.last()).withNulls(nulls));
      }
    }
    return statistics;
  }
}
