package dev.fixpoint.sql.command.syntax;

import dev.fixpoint.sql.command.AlterTable;
import dev.fixpoint.sql.command.AnalyzeTable;
import dev.fixpoint.sql.command.NamespaceCommand;
import dev.fixpoint.sql.command.PartitionSpec;
import dev.fixpoint.sql.command.PassiveCommand;
import dev.fixpoint.sql.command.SetComment;
import dev.fixpoint.sql.command.TruncateTable;
import dev.fixpoint.sql.parser.CommandCursor;
import dev.fixpoint.sql.parser.ParsedStatement;
import dev.fixpoint.sql.parser.ParsedStatement.Name;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.Map;

/** Reads the small commands on one table: TRUNCATE, ANALYZE, COMMENT ON and CONVERT TO DELTA. */
final class TableCommandReader {
  private static final SyntaxPattern OTHER_COMMENT =
      new SyntaxPattern("CATALOG|VOLUME|FUNCTION name IS {string | NULL}");

  private TableCommandReader() {}

  static ParsedStatement truncate(CommandCursor cursor) {
    cursor.expect("TRUNCATE");
    CommandClauses.acceptBeforeName(cursor, "TABLE");
    return new TruncateTable(cursor.name(), CommandClauses.optionalPartition(cursor));
  }

  static ParsedStatement analyze(CommandCursor cursor) {
    cursor.expect("ANALYZE TABLE");
    Name table = cursor.name();
    Option<PartitionSpec> partition = CommandClauses.optionalPartition(cursor);
    if (cursor.accept("COMPUTE DELTA STATISTICS") || cursor.accept("CACHE METADATA")) {
      return new AnalyzeTable(table, partition, Array.empty(), false, false);
    }
    cursor.expect("COMPUTE STATISTICS");
    boolean allColumns = cursor.accept("FOR ALL COLUMNS");
    Array<Name> columns = Array.empty();
    if (!allColumns && cursor.accept("FOR COLUMNS")) {
      // In Hive, no list means all.
      allColumns = cursor.atEnd();
      columns = allColumns ? columns : cursor.list(CommandCursor::identifier);
    }
    return new AnalyzeTable(table, partition, columns, allColumns, !cursor.accept("NOSCAN"));
  }

  static ParsedStatement convert(CommandCursor cursor) {
    cursor.expect("CONVERT TO DELTA");
    Name table = cursor.name();
    cursor.accept("NO STATISTICS");
    if (cursor.accept("PARTITIONED BY")) {
      cursor.parenthesized(unused -> ColumnReader.read(cursor, cursor.identifier()));
    }
    return table.isPath()
        ? PassiveCommand.NOTHING
        : new AlterTable(
            table, Array.of(new AlterTable.Properties(Map.of("provider", "delta"), Array.empty())));
  }

  static ParsedStatement comment(CommandCursor cursor) {
    cursor.expect("COMMENT ON");
    if (OTHER_COMMENT.accept(cursor)) {
      return PassiveCommand.NOTHING;
    }
    boolean isDatabase = cursor.accept(NamespaceReader.DATABASE);
    boolean isColumn = !isDatabase && cursor.accept("COLUMN");
    cursor.require(isDatabase || isColumn || cursor.accept("TABLE|VIEW"));
    Name name = cursor.name();
    cursor.require(!isColumn || name.parts().size() > 1 || cursor.accept("."));
    cursor.expect("IS");
    Option<String> text = CommandClauses.comment(cursor);
    if (isDatabase) {
      return new NamespaceCommand.Alter(name, SetComment.asProperty(text));
    }
    return isColumn
        ? new SetComment(
            new Name(name.parts().init(), name.span()),
            Option.some(new Name(Array.of(name.last()), name.span())),
            text)
        : new SetComment(name, Option.none(), text);
  }
}
