package dev.fixpoint.sql.command.syntax;

import dev.fixpoint.catalog.View;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.sql.command.ColumnDefinition;
import dev.fixpoint.sql.command.CreateTable;
import dev.fixpoint.sql.command.CreateView;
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

/** Reads CREATE VIEW. */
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
    View.SchemaMode mode = View.SchemaMode.COMPENSATION;
    while (!cursor.accept("AS")) {
      if (cursor.accept("COMMENT")) {
        properties.put("comment", cursor.string());
      } else if (cursor.accept("TBLPROPERTIES")) {
        properties.putAll(Clauses.properties(cursor));
      } else if (cursor.accept("WITH SCHEMA")) {
        mode = schemaMode(cursor);
      } else if (cursor.accept("PARTITIONED ON")) {
        cursor.parenthesized(CommandCursor::identifier);
      } else {
        cursor.require(Clauses.acceptCollation(cursor));
      }
    }
    int start = cursor.position();
    LogicalPlan query = cursor.query();
    return new CreateView(
        head.name(),
        head.ifExists(),
        head.visibility(),
        names,
        mode,
        properties,
        query,
        cursor.since(start));
  }

  /** What follows WITH SCHEMA. */
  static View.SchemaMode schemaMode(CommandCursor cursor) {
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
      throw Clauses.invalid(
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
