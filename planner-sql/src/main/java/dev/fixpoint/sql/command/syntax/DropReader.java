package dev.fixpoint.sql.command.syntax;

import dev.fixpoint.sql.command.DropEntry;
import dev.fixpoint.sql.parser.CommandCursor;
import dev.fixpoint.sql.parser.ParsedStatement;
import dev.fixpoint.sql.parser.ParsedStatement.Name;

/** Reads DROP TABLE and DROP VIEW. */
final class DropReader {
  private DropReader() {}

  static ParsedStatement read(CommandCursor cursor) {
    boolean isView = cursor.accept("DROP VIEW");
    cursor.require(isView || cursor.accept("DROP TABLE"));
    boolean ifExists = cursor.accept("IF EXISTS");
    Name name = cursor.name();
    cursor.accept("PURGE|CASCADE|RESTRICT");
    return new DropEntry(name, isView, ifExists);
  }
}
