package dev.fixpoint.unresolved;

import dev.fixpoint.catalog.Table;
import dev.fixpoint.catalog.TableColumn;
import dev.fixpoint.catalog.TableName;
import dev.fixpoint.diagnostic.Diagnostic;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.name.Misspellings;
import dev.fixpoint.name.StorageFormats;
import dev.fixpoint.settings.Settings;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * The clauses of CREATE TABLE that say how a table is stored.
 *
 * @param partitioning the fields of PARTITIONED BY
 * @param clustering the columns of CLUSTER BY, CLUSTERED BY, SORTED BY and SKEWED BY
 * @param properties the options and table properties, with {@code provider}, {@code location} and
 *     {@code comment} for the clauses of those names
 */
public record TableLayout(
    Array<Field> partitioning,
    Array<UnresolvedAttribute> clustering,
    Map<String, String> properties) {
  public static final TableLayout NONE = new TableLayout(Array.empty(), Array.empty(), Map.of());

  /**
   * A column, or a transform of columns such as {@code bucket(16, id)}.
   *
   * @param transform as it was written; none for a plain column
   */
  public record Field(Array<UnresolvedAttribute> columns, Option<String> transform) {}

  /**
   * The table of CLONE or LIKE: it has the other's columns, and the format and partitioning too
   * unless these clauses give them.
   */
  public Table defineLike(TableName name, Table original, Settings settings) {
    Map<String, String> all = new LinkedHashMap<>(properties);
    Option.of(original.properties().get("provider"))
        .forEach(format -> all.putIfAbsent("provider", format));
    Table table =
        new TableLayout(partitioning, clustering, all).define(name, original.columns(), settings);
    return partitioning.isEmpty() ? table.withPartitioning(original.partitioning()) : table;
  }

  /** The format that USING, a path or the session's settings name. */
  private Option<String> formatOf(TableName name, Settings settings) {
    return Option.of(properties.get("provider"))
        .orElse(() -> Option.when(StorageFormats.isPath(name.schema(), name.name()), name::schema))
        .orElse(
            () ->
                settings
                    .get("spark.sql.sources.default")
                    .filter(format -> isInSparksCatalog(name)));
  }

  /**
   * A table that names no format is Parquet in Spark's own catalog, and that catalog's kind in
   * another.
   */
  public static boolean putsPartitionsLast(Table table) {
    String format = table.properties().get("provider");
    return format == null
        ? isInSparksCatalog(table.name())
        : StorageFormats.putsPartitionsLast(format);
  }

  private static boolean isInSparksCatalog(TableName name) {
    return name.catalog().isEmpty() || name.catalog().equals(TableName.DEFAULT_CATALOG);
  }

  /**
   * The empty table with these columns. As in Spark, a table of files has its partition columns
   * last, and any other keeps the order given.
   */
  public Table define(TableName name, Array<TableColumn> columns, Settings settings) {
    boolean caseSensitive = settings.isCaseSensitive();
    Option<String> format = formatOf(name, settings);
    Table plain = Table.of(name, columns).withProperties(properties);
    Table table = format.map(provider -> plain.withProperty("provider", provider)).getOrElse(plain);
    for (TableColumn column : columns) {
      if (positionsOf(column.name(), table, caseSensitive).size() > 1) {
        throw new SqlException(
            "COLUMN_ALREADY_EXISTS", "there are two columns named `" + column.name() + "`");
      }
    }
    clustering.forEach(column -> declaredName(column, table, caseSensitive));
    Table partitioned =
        table.withPartitioning(
            partitioning.map(field -> resolve(field, table, caseSensitive)).distinct());
    if (partitioning.isEmpty() || !putsPartitionsLast(table)) {
      return partitioned;
    }
    Array<TableColumn> last =
        partitioned
            .partitionColumns()
            .map(column -> columns.get(positionsOf(column, table, true).head()));
    return partitioned.withColumns(columns.removeAll(last).appendAll(last));
  }

  /** The field with its columns spelled as the table spells them. */
  public static Table.PartitionField resolve(Field field, Table table, boolean caseSensitive) {
    // A struct's field is no column that PARTITION (...) could give a value.
    Option<String> transform =
        field
            .transform()
            .orElse(
                () ->
                    field
                        .columns()
                        .find(column -> column.nameParts().size() > 1)
                        .map(column -> Names.qualified(column.nameParts())));
    return new Table.PartitionField(
        field.columns().map(column -> declaredName(column, table, caseSensitive)), transform);
  }

  private static String declaredName(
      UnresolvedAttribute column, Table table, boolean caseSensitive) {
    String written = column.nameParts().head();
    Array<Integer> positions = positionsOf(written, table, caseSensitive);
    if (positions.isEmpty()) {
      throw new SqlException(
          new Diagnostic(
                  "COLUMN_NOT_DEFINED_IN_TABLE",
                  "the table has no column `" + written + "`",
                  column.span())
              .withSuggestions(
                  Misspellings.closest(written, table.columns().map(TableColumn::name))));
    }
    return table.columns().get(positions.head()).name();
  }

  private static Array<Integer> positionsOf(String column, Table table, boolean caseSensitive) {
    return table
        .positionsOf(column)
        .filter(i -> !caseSensitive || table.columns().get(i).name().equals(column));
  }
}
