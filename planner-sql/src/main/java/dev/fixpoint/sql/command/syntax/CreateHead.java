package dev.fixpoint.sql.command.syntax;

import dev.fixpoint.sql.command.IfExists;
import dev.fixpoint.sql.command.Visibility;
import dev.fixpoint.sql.parser.CommandCursor;
import dev.fixpoint.sql.parser.ParsedStatement.Name;

/** The words that all CREATE statements share, up to the name. */
record CreateHead(Name name, IfExists ifExists, Visibility visibility) {
  /** Reads from the first word; the object is a phrase such as {@code VIEW}. */
  static CreateHead read(CommandCursor cursor, String object) {
    IfExists ifExists = IfExists.REPLACE_ONLY;
    if (!cursor.accept("REPLACE")) {
      cursor.expect("CREATE");
      ifExists = cursor.accept("OR REPLACE") ? IfExists.REPLACE : IfExists.FAIL;
    }
    Visibility visibility = Visibility.STORED;
    if (cursor.accept("GLOBAL TEMP|TEMPORARY")) {
      visibility = Visibility.GLOBAL_TEMPORARY;
    } else if (cursor.accept("TEMP|TEMPORARY")) {
      visibility = Visibility.TEMPORARY;
    }
    cursor.accept("EXTERNAL|MANAGED|TRANSACTIONAL");
    cursor.expect(object);
    int start = cursor.position();
    if (cursor.accept("IF NOT EXISTS")) {
      if (ifExists != IfExists.FAIL) {
        throw CommandClauses.invalid(
            "OR REPLACE and IF NOT EXISTS exclude each other", cursor.since(start));
      }
      ifExists = IfExists.IGNORE;
    }
    return new CreateHead(cursor.name(), ifExists, visibility);
  }
}
