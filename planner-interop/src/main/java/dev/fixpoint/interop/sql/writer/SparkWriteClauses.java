package dev.fixpoint.interop.sql.writer;

import dev.fixpoint.cast.Casts;
import dev.fixpoint.catalog.Table;
import dev.fixpoint.catalog.View;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.interop.sql.spelling.Dialect;
import dev.fixpoint.settings.Settings;
import dev.fixpoint.settings.Switch;
import dev.fixpoint.unresolved.TableLayout;
import dev.fixpoint.write.Assignment;
import dev.fixpoint.write.CreateMode;
import dev.fixpoint.write.CreateTableAs;
import dev.fixpoint.write.CreateView;
import dev.fixpoint.write.Insert;
import dev.fixpoint.write.InsertIntoDirectory;
import io.vavr.collection.Array;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What stands before the query in Spark's INSERT, CREATE TABLE … AS and CREATE VIEW. */
final class SparkWriteClauses {
  /** The options of a directory in Hive's format, each with the words before its value. */
  private static final Array<Map.Entry<String, String>> DELIMITERS =
      Array.of(
          Map.entry("fieldDelim", " FIELDS TERMINATED BY "),
          Map.entry("escapeDelim", " ESCAPED BY "),
          Map.entry("collectionDelim", " COLLECTION ITEMS TERMINATED BY "),
          Map.entry("mapkeyDelim", " MAP KEYS TERMINATED BY "),
          Map.entry("lineDelim", " LINES TERMINATED BY "),
          Map.entry("serialization.null.format", " NULL DEFINED AS "));

  private final Dialect dialect;

  SparkWriteClauses(Dialect dialect) {
    this.dialect = dialect;
  }

  /** From INSERT to the column list. REPLACE USING takes none, so its query's names must do. */
  String insert(Insert insert, Array<Assignment> listed) {
    boolean overwrites =
        switch (insert.mode()) {
          case OVERWRITE, OVERWRITE_PARTITIONS, IF_NOT_EXISTS -> true;
          case APPEND, REPLACE_WHERE, REPLACE_MATCHING -> false;
        };
    Map<String, String> options = new LinkedHashMap<>(insert.target().options());
    if (insert.mode() == Insert.Mode.OVERWRITE_PARTITIONS) {
      // Only a table of files reads the mode from the statement; any other goes by the session's.
      if (!TableLayout.putsPartitionsLast(insert.table())
          || "hudi".equalsIgnoreCase(insert.table().properties().get("provider"))
          || "hive".equalsIgnoreCase(insert.table().properties().get("provider"))) {
        throw dialect.refusal("a dynamic overwrite of a table of this format");
      }
      options.keySet().removeIf("partitionOverwriteMode"::equalsIgnoreCase);
      options.put("partitionOverwriteMode", "dynamic");
    }
    return (overwrites ? "INSERT OVERWRITE " : "INSERT INTO ")
        + name(insert.table())
        + options(" WITH", options, dialect)
        + partition(insert)
        + " "
        + (insert.mode() == Insert.Mode.REPLACE_MATCHING
            ? "BY NAME"
            : RowChangeWriter.columnList(listed, dialect));
  }

  private String partition(Insert insert) {
    if (insert.staticPartition().isEmpty()) {
      return "";
    }
    return insert
            .table()
            .partitionColumns()
            .map(
                column ->
                    dialect.quote(column)
                        + insert
                            .staticPartition()
                            .find(constant -> constant.column().name().equals(column))
                            .map(constant -> " = " + partitionValue(constant.value()))
                            .getOrElse(""))
            .mkString(" PARTITION (", ", ", ")")
        + (insert.mode() == Insert.Mode.IF_NOT_EXISTS ? " IF NOT EXISTS" : "");
  }

  private String partitionValue(Expression constant) {
    if (!(constant instanceof Literal literal)) {
      throw dialect.refusal("the partition value " + constant);
    }
    Object value = literal.value();
    return value == null ? "NULL" : string(Casts.text(value, literal.type()));
  }

  String createTable(CreateTableAs create) {
    Table table = create.table();
    Map<String, String> properties = new LinkedHashMap<>(table.properties());
    String provider = properties.remove("provider");
    if (table.name().catalog().isEmpty() || "hive".equalsIgnoreCase(provider)) {
      throw dialect.refusal("CREATE TABLE … AS for a temporary table, or one in Hive's format,");
    }
    StringBuilder text = new StringBuilder(create(create.mode(), "TABLE")).append(name(table));
    if (provider != null) {
      text.append(" USING ")
          .append(Array.of(provider.split("\\.", -1)).map(dialect::quote).mkString("."));
    }
    if (!table.partitioning().isEmpty()) {
      text.append(
          table
              .partitioning()
              .map(
                  field -> field.transform().getOrElse(() -> dialect.quote(field.columns().head())))
              .mkString(" PARTITIONED BY (", ", ", ")"));
    }
    text.append(clause(" LOCATION ", properties.remove("location")));
    text.append(clause(" COMMENT ", properties.remove("comment")));
    boolean isOfFiles = TableLayout.putsPartitionsLast(table);
    return text + options(isOfFiles ? " OPTIONS" : " TBLPROPERTIES", properties, dialect) + " AS";
  }

  /** The whole statement. A view keeps its text, since its plan is only what the text means now. */
  String createView(CreateView create) {
    View view = create.view();
    if (!view.settings().forAll(SparkWriteClauses::meansTheDefault)) {
      throw dialect.refusal(
          "a view with settings of its own, such as a time zone or ANSI mode off");
    }
    boolean isTemporary = view.name().catalog().isEmpty();
    String kind =
        isTemporary ? (view.name().schema().isEmpty() ? "" : "GLOBAL ") + "TEMPORARY VIEW" : "VIEW";
    String name = isTemporary ? dialect.quote(view.name().name()) : name(Table.of(view.name()));
    return (create.mode() == CreateMode.REPLACE
            ? create(CreateMode.CREATE_OR_REPLACE, kind)
            : create(create.mode(), kind))
        + name
        + " "
        + RowChangeWriter.columnList(create.assignments(), dialect)
        + " AS\n"
        + view.sql();
  }

  private static boolean meansTheDefault(Settings settings) {
    return settings.isAnsi()
        && settings.isUtc()
        && Arrays.stream(Switch.values()).noneMatch(settings::has);
  }

  String directory(InsertIntoDirectory.Directory directory) {
    String start =
        "INSERT OVERWRITE "
            + (directory.isLocal() ? "LOCAL " : "")
            + "DIRECTORY "
            + string(directory.path());
    Map<String, String> options = new LinkedHashMap<>(directory.options());
    if (!directory.provider().equalsIgnoreCase("hive")) {
      String provider =
          Array.of(directory.provider().split("\\.", -1)).map(dialect::quote).mkString(".");
      return start + " USING " + provider + options(" OPTIONS", options, dialect);
    }
    String fileFormat = options.remove("fileFormat");
    String stored =
        (fileFormat == null ? "" : " STORED AS " + dialect.quote(fileFormat))
            + clause(" STORED AS INPUTFORMAT ", options.remove("inputFormat"))
            + clause(" OUTPUTFORMAT ", options.remove("outputFormat"));
    String serde = clause(" ROW FORMAT SERDE ", options.remove("serde"));
    if (!serde.isEmpty()) {
      return start + serde + options(" WITH SERDEPROPERTIES", options, dialect) + stored;
    }
    String delimiters =
        DELIMITERS.map(each -> clause(each.getValue(), options.get(each.getKey()))).mkString();
    return start + (delimiters.isEmpty() ? "" : " ROW FORMAT DELIMITED" + delimiters) + stored;
  }

  /** A keyword and a list of options; nothing if there are none. */
  static String options(String keyword, Map<String, String> options, Dialect dialect) {
    return options.isEmpty()
        ? ""
        : Array.ofAll(options.entrySet())
            .map(
                each ->
                    dialect.literal(Literal.of(each.getKey()))
                        + " = "
                        + dialect.literal(Literal.of(each.getValue())))
            .mkString(keyword + " (", ", ", ")");
  }

  private static String create(CreateMode mode, String kind) {
    return switch (mode) {
      case CREATE -> "CREATE " + kind + " ";
      case IF_NOT_EXISTS -> "CREATE " + kind + " IF NOT EXISTS ";
      case CREATE_OR_REPLACE -> "CREATE OR REPLACE " + kind + " ";
      case REPLACE -> "REPLACE " + kind + " ";
    };
  }

  private String clause(String keywords, @Nullable String value) {
    return value == null ? "" : keywords + string(value);
  }

  private String string(String value) {
    return dialect.literal(Literal.of(value));
  }

  private String name(Table table) {
    return dialect.tableNames().apply(table).map(dialect::quote).mkString(".");
  }
}
