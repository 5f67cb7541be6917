package example.csv;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import dev.fixpoint.cast.Casts;
import dev.fixpoint.catalog.Catalog;
import dev.fixpoint.catalog.CatalogEntry;
import dev.fixpoint.catalog.Table;
import dev.fixpoint.catalog.TableColumn;
import dev.fixpoint.catalog.TableName;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.sql.Planner;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.DataTypes;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * Each CSV file of a folder is a table. A heading such as {@code born:date} gives a column's name
 * and type; without a type it is a string. An empty field is NULL.
 */
record CsvCatalog(Path folder) implements Catalog {
  private static final String SUFFIX = ".csv";
  private static final Planner TYPE_PARSER = Planner.builder().build();

  @Override
  public String name() {
    return TableName.DEFAULT_CATALOG;
  }

  @Override
  public Option<CatalogEntry> lookup(String schema, String name, boolean caseSensitive) {
    return entryNames(schema)
        .find(entry -> caseSensitive ? entry.equals(name) : entry.equalsIgnoreCase(name))
        .map(this::table);
  }

  @Override
  public Array<String> entryNames(String schema) {
    if (!schema.equalsIgnoreCase(TableName.DEFAULT_SCHEMA)) {
      return Array.empty();
    }
    try (Stream<Path> files = Files.list(folder)) {
      return Array.ofAll(files.map(file -> file.getFileName().toString()).sorted())
          .filter(file -> file.endsWith(SUFFIX))
          .map(file -> file.substring(0, file.length() - SUFFIX.length()));
    } catch (IOException e) {
      throw unreadable(folder, e);
    }
  }

  /** Planning reads only the heading. The rows are read each time that they are asked for. */
  private Table table(String name) {
    Path file = folder.resolve(name + SUFFIX);
    Array<TableColumn> columns = read(file, 1).flatMap(CsvRecord::getFields).map(this::column);
    Iterable<List<Object>> rows =
        () -> read(file, Long.MAX_VALUE).iterator().drop(1).map(line -> row(line, columns));
    return Table.of(TableName.of(name), columns).withRows(rows);
  }

  private TableColumn column(String heading) {
    String[] parts = heading.split(":", 2);
    DataType type = parts.length == 2 ? TYPE_PARSER.parseType(parts[1]) : DataTypes.STRING;
    return TableColumn.of(parts[0], type);
  }

  private static List<Object> row(CsvRecord line, Array<TableColumn> columns) {
    return columns.zipWith(line.getFields(), CsvCatalog::value).toJavaList();
  }

  private static Object value(TableColumn column, String field) {
    return field.isEmpty() ? null : Casts.cast(Literal.of(field), column.type()).constantValue();
  }

  private static Array<CsvRecord> read(Path file, long lines) {
    try (Stream<CsvRecord> records =
        CsvReader.builder().detectBomHeader(true).ofCsvRecord(file).stream()) {
      return Array.ofAll(records.limit(lines));
    } catch (IOException | RuntimeException e) {
      throw unreadable(file, e);
    }
  }

  private static SqlException unreadable(Path path, Exception cause) {
    return new SqlException("FAILED_READ_FILE", "cannot read " + path + ": " + cause, cause);
  }
}
