package dev.fixpoint.sql.command.syntax;

import dev.fixpoint.sql.command.NamespaceCommand;
import dev.fixpoint.sql.parser.CommandCursor;
import dev.fixpoint.sql.parser.ParsedStatement;
import dev.fixpoint.sql.parser.ParsedStatement.Name;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;

/** Reads the commands on databases. */
final class NamespaceReader {
  static final String DATABASE = "DATABASE|SCHEMA|NAMESPACE";

  private NamespaceReader() {}

  static ParsedStatement create(CommandCursor cursor) {
    cursor.expect("CREATE " + DATABASE);
    boolean ifNotExists = cursor.accept("IF NOT EXISTS");
    Name name = cursor.name();
    Map<String, String> properties = new LinkedHashMap<>();
    while (!cursor.atEnd()) {
      if (cursor.accept("COMMENT")) {
        properties.put("comment", cursor.string());
      } else if (cursor.accept("LOCATION|MANAGEDLOCATION") || cursor.accept("MANAGED LOCATION")) {
        properties.put("location", cursor.string());
      } else if (cursor.accept("WITH DBPROPERTIES|PROPERTIES")) {
        properties.putAll(Clauses.properties(cursor));
      } else {
        cursor.require(Clauses.acceptCollation(cursor));
      }
    }
    return new NamespaceCommand.Create(name, ifNotExists, properties);
  }

  static ParsedStatement drop(CommandCursor cursor) {
    cursor.expect("DROP " + DATABASE);
    boolean ifExists = cursor.accept("IF EXISTS");
    Name name = cursor.name();
    return new NamespaceCommand.Drop(
        name, ifExists, !cursor.accept("RESTRICT") && cursor.accept("CASCADE"));
  }

  static ParsedStatement use(CommandCursor cursor) {
    cursor.expect("USE");
    Name name = cursor.name();
    boolean wasKeyword =
        cursor.seesName() && name.span().text().toUpperCase(Locale.ROOT).matches(DATABASE);
    return new NamespaceCommand.Use(wasKeyword ? cursor.name() : name);
  }
}
