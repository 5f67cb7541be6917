package dev.fixpoint.sql.command.syntax;

import dev.fixpoint.sql.command.AlterTable;
import dev.fixpoint.sql.command.NamespaceCommand;
import dev.fixpoint.sql.parser.CommandCursor;
import dev.fixpoint.sql.parser.ParsedStatement;
import dev.fixpoint.sql.parser.ParsedStatement.Name;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.LinkedHashMap;
import java.util.Map;

/** Reads the commands on databases. */
final class NamespaceReader {
  static final String DATABASE = "DATABASE|SCHEMA|NAMESPACE";

  private NamespaceReader() {}

  static ParsedStatement create(CommandCursor cursor) {
    cursor.expect("CREATE " + DATABASE);
    boolean ifNotExists = cursor.accept("IF NOT EXISTS");
    return new NamespaceCommand.Create(cursor.name(), ifNotExists, clauses(cursor));
  }

  static ParsedStatement createCatalog(CommandCursor cursor) {
    cursor.expect("CREATE CATALOG");
    boolean ifNotExists = cursor.accept("IF NOT EXISTS");
    Name name = cursor.identifier();
    clauses(cursor);
    return new NamespaceCommand.CreateCatalog(name, ifNotExists);
  }

  private static Map<String, String> clauses(CommandCursor cursor) {
    Map<String, String> properties = new LinkedHashMap<>();
    while (!cursor.atEnd()) {
      if (cursor.accept("COMMENT")) {
        properties.put("comment", cursor.string());
      } else if (cursor.accept("LOCATION|MANAGEDLOCATION") || cursor.accept("MANAGED LOCATION")) {
        properties.put("location", cursor.string());
      } else if (cursor.accept("WITH DBPROPERTIES|PROPERTIES")) {
        properties.putAll(CommandClauses.properties(cursor));
      } else {
        cursor.require(CommandClauses.acceptCollation(cursor));
      }
    }
    return properties;
  }

  static ParsedStatement alter(CommandCursor cursor) {
    cursor.expect("ALTER " + DATABASE);
    Name name = cursor.name();
    if (cursor.accept("SET LOCATION|MANAGEDLOCATION")) {
      return new NamespaceCommand.Alter(
          name, new AlterTable.Properties(Map.of("location", cursor.string()), Array.empty()));
    }
    Option<AlterTable.Properties> properties =
        CommandClauses.propertyChange(cursor, "DBPROPERTIES|PROPERTIES");
    cursor.require(
        properties.isDefined()
            || CommandClauses.acceptCollation(cursor)
            || PassiveSyntax.GOVERNANCE.accept(cursor));
    return new NamespaceCommand.Alter(name, properties.getOrElse(CommandClauses.NO_PROPERTIES));
  }

  static ParsedStatement drop(CommandCursor cursor) {
    boolean isCatalog = cursor.accept("DROP CATALOG");
    cursor.require(isCatalog || cursor.accept("DROP " + DATABASE));
    boolean ifExists = cursor.accept("IF EXISTS");
    Name name = isCatalog ? cursor.identifier() : cursor.name();
    boolean cascade = !cursor.accept("RESTRICT") && cursor.accept("CASCADE");
    return isCatalog
        ? new NamespaceCommand.DropCatalog(name, ifExists, cascade)
        : new NamespaceCommand.Drop(name, ifExists, cascade);
  }

  static ParsedStatement use(CommandCursor cursor) {
    cursor.expect("USE|SET");
    if (CommandClauses.acceptBeforeName(cursor, "CATALOG")) {
      return new NamespaceCommand.UseCatalog(CommandClauses.nameOrString(cursor));
    }
    boolean isDatabase = CommandClauses.acceptBeforeName(cursor, DATABASE);
    return new NamespaceCommand.Use(cursor.name(), !isDatabase);
  }
}
