package dev.fixpoint.sql.command;

import dev.fixpoint.sql.parser.ParsedStatement;
import dev.fixpoint.sql.parser.ParsedStatement.Name;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.Map;

/** COMMENT ON a table, a view or one of their columns. No text removes the comment. */
public record SetComment(Name entry, Option<Name> column, Option<String> text)
    implements ParsedStatement {
  /** The change to the properties of whatever gets the comment. */
  public static AlterTable.Properties asProperty(Option<String> text) {
    return text.isDefined()
        ? new AlterTable.Properties(Map.of("comment", text.get()), Array.empty())
        : new AlterTable.Properties(Map.of(), Array.of("comment"));
  }
}
