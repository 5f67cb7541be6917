package dev.fixpoint.sql.command.syntax;

import dev.fixpoint.sql.command.ColumnDefinition;
import dev.fixpoint.sql.parser.CommandCursor;
import dev.fixpoint.sql.parser.ParsedStatement.Name;
import dev.fixpoint.unresolved.TableLayout;
import dev.fixpoint.unresolved.UnresolvedAttribute;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Reads the clauses of CREATE TABLE that say how it is stored, in any order. */
final class LayoutReader {
  /** Hive's clauses on the bytes in a table's files. */
  private static final SyntaxPattern ROW_FORMAT =
      new SyntaxPattern(
          "ROW FORMAT {SERDE string [WITH SERDEPROPERTIES properties] | DELIMITED"
              + " [{{FIELDS|LINES | COLLECTION ITEMS | MAP KEYS} TERMINATED BY string"
              + " | ESCAPED BY string | NULL DEFINED AS string} ...]}"
              + " | STORED AS {INPUTFORMAT string OUTPUTFORMAT string | name}");

  private static final SyntaxPattern SKEWED_VALUES =
      new SyntaxPattern("ON ( expression ,... ) [STORED AS DIRECTORIES]");
  private static final SyntaxPattern CREDENTIAL = new SyntaxPattern("WITH ( CREDENTIAL name )");

  private final CommandCursor cursor;
  private final List<ColumnDefinition> columns;
  private final List<TableLayout.Field> partitioning = new ArrayList<>();
  private final List<Name> clustering = new ArrayList<>();
  private final Map<String, String> properties = new LinkedHashMap<>();

  private LayoutReader(CommandCursor cursor, List<ColumnDefinition> columns) {
    this.cursor = cursor;
    this.columns = columns;
  }

  /** Adds to the columns those that PARTITIONED BY declares with a type, as Hive has it. */
  static TableLayout read(CommandCursor cursor, List<ColumnDefinition> columns) {
    LayoutReader reader = new LayoutReader(cursor, columns);
    boolean more = true;
    while (more) {
      more = reader.acceptFormat() || reader.acceptDistribution() || reader.acceptProperty();
    }
    return new TableLayout(
        Array.ofAll(reader.partitioning),
        Array.ofAll(reader.clustering).map(Name::asColumn),
        reader.properties);
  }

  private boolean acceptFormat() {
    if (cursor.accept("USING")) {
      properties.put("provider", cursor.name().toString());
    } else if (cursor.accept("STORED BY")) {
      String handler = cursor.seesString() ? cursor.string() : cursor.name().toString();
      boolean isIceberg = handler.toLowerCase(Locale.ROOT).contains("iceberg");
      properties.put("provider", isIceberg ? "iceberg" : handler);
      if (cursor.accept("WITH SERDEPROPERTIES")) {
        properties.putAll(CommandClauses.properties(cursor));
      }
    } else if (ROW_FORMAT.accept(cursor)) {
      properties.putIfAbsent("provider", "hive");
    } else {
      return false;
    }
    return true;
  }

  private boolean acceptDistribution() {
    if (cursor.accept("PARTITIONED BY")) {
      cursor.accept("SPEC");
      cursor.parenthesized(unused -> declaredPartitionField()).forEach(partitioning::add);
    } else if (cursor.accept("CLUSTER BY")) {
      if (!cursor.accept("AUTO|NONE")) {
        cursor.parenthesized(CommandCursor::name).forEach(clustering::add);
      }
    } else if (cursor.accept("CLUSTERED BY")) {
      cursor.parenthesized(CommandCursor::identifier).forEach(clustering::add);
      if (cursor.accept("SORTED BY")) {
        cursor.parenthesized(LayoutReader::sortedColumn).forEach(clustering::add);
      }
      cursor.expect("INTO");
      cursor.number();
      cursor.expect("BUCKETS");
    } else if (cursor.accept("SKEWED BY")) {
      cursor.parenthesized(CommandCursor::identifier).forEach(clustering::add);
      cursor.require(SKEWED_VALUES.accept(cursor));
    } else {
      return false;
    }
    return true;
  }

  private boolean acceptProperty() {
    // A row filter changes what a query reads, so ignoring it would show what it hides.
    CommandClauses.refuse(cursor, "WITH ROW FILTER");
    if (cursor.accept("OPTIONS|TBLPROPERTIES")) {
      properties.putAll(CommandClauses.properties(cursor));
    } else if (cursor.accept("LOCATION")) {
      properties.put("location", cursor.string());
      CREDENTIAL.accept(cursor);
    } else if (cursor.accept("COMMENT")) {
      properties.put("comment", cursor.string());
    } else {
      return CommandClauses.acceptCollation(cursor);
    }
    return true;
  }

  private TableLayout.Field declaredPartitionField() {
    TableLayout.Field field = partitionField(cursor);
    if (field.transform().isEmpty() && !cursor.sees(",|)")) {
      UnresolvedAttribute column = field.columns().head();
      columns.add(ColumnReader.read(cursor, new Name(column.nameParts(), column.span())));
    }
    return field;
  }

  /** A column, or a transform such as {@code days(ts)} or {@code bucket(16, id)}. */
  static TableLayout.Field partitionField(CommandCursor cursor) {
    int start = cursor.position();
    Name name = cursor.name();
    if (!cursor.sees("(")) {
      return new TableLayout.Field(Array.of(name.asColumn()), Option.none());
    }
    Array<Name> columns =
        cursor.parenthesized(LayoutReader::transformArgument).flatMap(column -> column);
    boolean isIdentity = name.last().equalsIgnoreCase("identity");
    return new TableLayout.Field(
        columns.map(Name::asColumn),
        isIdentity ? Option.none() : Option.some(cursor.since(start).text()));
  }

  private static Option<Name> transformArgument(CommandCursor cursor) {
    if (cursor.seesName()) {
      return Option.some(cursor.name());
    }
    cursor.expression();
    return Option.none();
  }

  private static Name sortedColumn(CommandCursor cursor) {
    Name column = cursor.identifier();
    cursor.accept("ASC|DESC");
    return column;
  }
}
