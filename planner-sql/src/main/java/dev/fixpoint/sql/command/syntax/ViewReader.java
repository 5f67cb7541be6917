package dev.fixpoint.sql.command.syntax;

import dev.fixpoint.catalog.View;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.sql.command.AlterTable;
import dev.fixpoint.sql.command.AlterView;
import dev.fixpoint.sql.command.ColumnDefinition;
import dev.fixpoint.sql.command.CreateTable;
import dev.fixpoint.sql.command.CreateViewCommand;
import dev.fixpoint.sql.command.IfExists;
import dev.fixpoint.sql.command.Mentions;
import dev.fixpoint.sql.command.PassiveCommand;
import dev.fixpoint.sql.command.RedefineView;
import dev.fixpoint.sql.command.RenameEntry;
import dev.fixpoint.sql.command.Visibility;
import dev.fixpoint.sql.parser.CommandCursor;
import dev.fixpoint.sql.parser.ParsedStatement;
import dev.fixpoint.sql.parser.ParsedStatement.Name;
import dev.fixpoint.unresolved.TableLayout;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Reads the commands that make or change a view: CREATE VIEW, ALTER VIEW and CACHE TABLE. */
final class ViewReader {
  private ViewReader() {}

  static ParsedStatement create(CommandCursor cursor) {
    CreateHead head = CreateHead.read(cursor, "VIEW");
    List<ColumnDefinition> typed = new ArrayList<>();
    Array<String> names =
        cursor.sees("(") ? cursor.parenthesized(unused -> column(cursor, typed)) : Array.empty();
    if (cursor.sees("USING")) {
      return overFiles(cursor, head, typed, names.size());
    }
    if (!typed.isEmpty()) {
      throw new SqlException(
          "PARSE_SYNTAX_ERROR",
          "a view's columns take their types from its query",
          typed.get(0).name().span());
    }
    Map<String, String> properties = new LinkedHashMap<>();
    boolean isStored = head.visibility() == Visibility.STORED;
    View.SchemaMode mode = isStored ? View.SchemaMode.COMPENSATION : View.SchemaMode.BINDING;
    while (!cursor.accept("AS")) {
      if (cursor.accept("COMMENT")) {
        properties.put("comment", cursor.string());
      } else if (cursor.accept("TBLPROPERTIES")) {
        properties.putAll(CommandClauses.properties(cursor));
      } else if (cursor.accept("WITH SCHEMA")) {
        mode = schemaMode(cursor);
        // Names that the view gives its columns do not follow the query's.
        mode =
            mode == View.SchemaMode.EVOLUTION && !names.isEmpty()
                ? View.SchemaMode.TYPE_EVOLUTION
                : mode;
      } else if (cursor.accept("PARTITIONED ON")) {
        cursor.parenthesized(CommandCursor::identifier);
      } else {
        cursor.require(CommandClauses.acceptCollation(cursor));
      }
    }
    int start = cursor.position();
    LogicalPlan query = cursor.query();
    return new CreateViewCommand(
        head.name(),
        head.ifExists(),
        head.visibility(),
        names,
        mode,
        properties,
        query,
        cursor.since(start));
  }

  static ParsedStatement alter(CommandCursor cursor) {
    cursor.expect("ALTER VIEW");
    Name view = cursor.name();
    if (cursor.accept("RENAME TO")) {
      return new RenameEntry(view, cursor.name(), true);
    }
    if (cursor.accept("WITH SCHEMA")) {
      return new AlterView(view, CommandClauses.NO_PROPERTIES, Option.some(schemaMode(cursor)));
    }
    Option<AlterTable.Properties> properties =
        CommandClauses.propertyChange(cursor, "TBLPROPERTIES");
    if (properties.isDefined() || PassiveSyntax.GOVERNANCE.accept(cursor)) {
      return new AlterView(view, properties.getOrElse(CommandClauses.NO_PROPERTIES), Option.none());
    }
    cursor.accept("AS");
    return new RedefineView(ofQuery(cursor, view, IfExists.REPLACE_ONLY, Visibility.STORED));
  }

  /**
   * With a query, CACHE TABLE makes a temporary view. Without one it changes nothing we know of.
   */
  static ParsedStatement cache(CommandCursor cursor) {
    cursor.require(cursor.accept("CACHE TABLE") || cursor.accept("CACHE LAZY TABLE"));
    Name name = cursor.name();
    if (cursor.accept("OPTIONS")) {
      CommandClauses.properties(cursor);
    }
    return cursor.accept("AS") || !cursor.atEnd()
        ? ofQuery(cursor, name, IfExists.FAIL, Visibility.TEMPORARY)
        : new PassiveCommand(Option.some(name), true, Option.none(), Mentions.NONE);
  }

  private static CreateViewCommand ofQuery(
      CommandCursor cursor, Name name, IfExists ifExists, Visibility visibility) {
    int start = cursor.position();
    LogicalPlan query = cursor.query();
    return new CreateViewCommand(
        name,
        ifExists,
        visibility,
        Array.empty(),
        View.SchemaMode.BINDING,
        Map.of(),
        query,
        cursor.since(start));
  }

  /** What follows WITH SCHEMA. */
  private static View.SchemaMode schemaMode(CommandCursor cursor) {
    return Array.of(View.SchemaMode.values())
        .find(mode -> cursor.accept(mode.name().replace('_', ' ')))
        .getOrElseThrow(cursor::failure);
  }

  private static String column(CommandCursor cursor, List<ColumnDefinition> typed) {
    Name name = cursor.identifier();
    if (cursor.accept("COMMENT")) {
      cursor.string();
    } else if (!cursor.sees(",|)")) {
      typed.add(ColumnReader.read(cursor, name));
    }
    return name.last();
  }

  /** {@code CREATE TEMPORARY VIEW v (a INT) USING csv} is a temporary table in all but name. */
  private static ParsedStatement overFiles(
      CommandCursor cursor, CreateHead head, List<ColumnDefinition> columns, int named) {
    if (head.visibility() == Visibility.STORED || columns.size() != named) {
      throw CommandClauses.invalid(
          "a view USING a format is temporary, and its columns have types", head.name().span());
    }
    TableLayout layout = LayoutReader.read(cursor, columns);
    return new CreateTable(
        head.name(),
        head.ifExists(),
        head.visibility(),
        Array.ofAll(columns),
        Array.empty(),
        layout,
        Option.none(),
        Option.none());
  }
}
