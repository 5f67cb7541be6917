package dev.fixpoint.sql.command.syntax;

import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.sql.command.ColumnChange;
import dev.fixpoint.sql.command.ColumnDefinition;
import dev.fixpoint.sql.parser.CommandCursor;
import dev.fixpoint.sql.parser.ParsedStatement.Name;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.ArrayList;
import java.util.List;

/** Reads what ALTER TABLE does to columns, in Spark's spelling and in Hive's. */
final class ColumnChangeReader {
  private static final SyntaxPattern SPARK_ACTION =
      new SyntaxPattern(
          "TYPE|AFTER more | COMMENT string | FIRST end | SET {NOT | DEFAULT | MASK} | DROP {NOT | DEFAULT | COMMENT}");

  private ColumnChangeReader() {}

  static Array<ColumnChange> read(CommandCursor cursor) {
    Array<ColumnChange> changes = changes(cursor);
    cursor.accept("CASCADE|RESTRICT");
    return changes;
  }

  private static Array<ColumnChange> changes(CommandCursor cursor) {
    if (cursor.accept("ADD COLUMN|COLUMNS") || cursor.accept("ADD")) {
      boolean ifNotExists = cursor.accept("IF NOT EXISTS");
      return CommandClauses.looseList(
          cursor,
          unused ->
              new ColumnChange.Add(
                  ColumnReader.read(cursor, cursor.name()), position(cursor), ifNotExists));
    }
    if (cursor.accept("REPLACE COLUMNS")) {
      return Array.of(
          new ColumnChange.ReplaceAll(
              cursor.parenthesized(unused -> ColumnReader.read(cursor, cursor.identifier()))));
    }
    if (cursor.accept("DROP COLUMN|COLUMNS")) {
      boolean ifExists = cursor.accept("IF EXISTS");
      return CommandClauses.looseList(
          cursor, unused -> new ColumnChange.Drop(cursor.name(), ifExists));
    }
    if (cursor.accept("RENAME COLUMN")) {
      Name column = cursor.name();
      cursor.expect("TO");
      return Array.of(new ColumnChange.Rename(column, cursor.identifier()));
    }
    cursor.expect("ALTER|CHANGE");
    CommandClauses.acceptBeforeName(cursor, "COLUMN");
    return cursor.list(ColumnChangeReader::altered).flatMap(changes -> changes);
  }

  private static List<ColumnChange> altered(CommandCursor cursor) {
    Name column = cursor.name();
    List<ColumnChange> changes = new ArrayList<>();
    if (!SPARK_ACTION.isNext(cursor)) {
      return redefined(cursor, column);
    }
    do {
      changes.add(action(cursor, column));
    } while (SPARK_ACTION.isNext(cursor));
    return changes;
  }

  private static ColumnChange action(CommandCursor cursor, Name column) {
    // A mask changes what a query reads, so ignoring it would show what it hides.
    CommandClauses.refuse(cursor, "SET MASK");
    if (cursor.accept("TYPE")) {
      return new ColumnChange.Retype(column, cursor.type());
    } else if (cursor.accept("COMMENT")) {
      return new ColumnChange.SetComment(column, Option.some(cursor.string()));
    } else if (cursor.accept("DROP COMMENT")) {
      return new ColumnChange.SetComment(column, Option.none());
    } else if (cursor.accept("SET NOT NULL")) {
      return new ColumnChange.SetNullable(column, false);
    } else if (cursor.accept("DROP NOT NULL")) {
      return new ColumnChange.SetNullable(column, true);
    } else if (cursor.accept("SET DEFAULT")) {
      return new ColumnChange.SetDefault(column, Option.some(CommandClauses.expression(cursor)));
    } else if (cursor.accept("DROP DEFAULT")) {
      return new ColumnChange.SetDefault(column, Option.none());
    }
    return new ColumnChange.Move(column, position(cursor).getOrElseThrow(cursor::failure));
  }

  /** Hive's {@code CHANGE old new TYPE}, which defines the column anew. */
  private static List<ColumnChange> redefined(CommandCursor cursor, Name column) {
    ColumnDefinition definition = ColumnReader.read(cursor, cursor.identifier());
    if (definition.generated().isDefined()
        || definition.identity().isDefined()
        || !definition.constraints().isEmpty()) {
      throw SqlException.unsupported("a constraint or a generated value in CHANGE COLUMN")
          .orAt(definition.name().span());
    }
    List<ColumnChange> changes = new ArrayList<>();
    changes.add(new ColumnChange.Retype(column, definition.type()));
    definition
        .comment()
        .forEach(text -> changes.add(new ColumnChange.SetComment(column, Option.some(text))));
    definition
        .defaultValue()
        .forEach(value -> changes.add(new ColumnChange.SetDefault(column, Option.some(value))));
    if (definition.notNull()) {
      changes.add(new ColumnChange.SetNullable(column, false));
    }
    position(cursor).forEach(position -> changes.add(new ColumnChange.Move(column, position)));
    changes.add(new ColumnChange.Rename(column, definition.name()));
    return changes;
  }

  private static Option<ColumnChange.Position> position(CommandCursor cursor) {
    return cursor.accept("FIRST")
        ? Option.some(new ColumnChange.Position(Option.none()))
        : Option.when(
            cursor.accept("AFTER"),
            () -> new ColumnChange.Position(Option.some(cursor.identifier())));
  }
}
