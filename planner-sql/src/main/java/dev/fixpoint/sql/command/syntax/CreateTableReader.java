package dev.fixpoint.sql.command.syntax;

import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.sql.command.ColumnDefinition;
import dev.fixpoint.sql.command.CreateTable;
import dev.fixpoint.sql.command.TableConstraint;
import dev.fixpoint.sql.parser.CommandCursor;
import dev.fixpoint.sql.parser.ParsedStatement;
import dev.fixpoint.sql.parser.ParsedStatement.Name;
import dev.fixpoint.unresolved.TableLayout;
import dev.fixpoint.unresolved.UnresolvedRelation;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.ArrayList;
import java.util.List;

/** Reads CREATE TABLE and REPLACE TABLE. */
final class CreateTableReader {
  private CreateTableReader() {}

  static ParsedStatement read(CommandCursor cursor) {
    CreateHead head = CreateHead.read(cursor, "TABLE");
    if (cursor.accept("SHALLOW|DEEP CLONE") || cursor.accept("CLONE")) {
      return cloned(cursor, head);
    }
    List<ColumnDefinition> columns = new ArrayList<>();
    List<TableConstraint> constraints = new ArrayList<>();
    Option<Name> like = Option.none();
    if (cursor.accept("LIKE")) {
      like = Option.some(cursor.name());
    } else if (!cursor.seesQuery() && cursor.sees("(")) {
      cursor.parenthesized(
          unused ->
              ConstraintReader.isNext(cursor)
                  ? constraints.add(ConstraintReader.ofTable(cursor))
                  : columns.add(ColumnReader.read(cursor, cursor.identifier())));
    }
    TableLayout layout = LayoutReader.read(cursor, columns);
    Option<LogicalPlan> source = Option.none();
    if (cursor.accept("AS") || cursor.seesQuery()) {
      source = Option.some(cursor.query());
      if (!columns.isEmpty() || like.isDefined()) {
        throw CommandClauses.invalid(
            "a table that is made from a query takes its columns from that query",
            head.name().span());
      }
    }
    return new CreateTable(
        head.name(),
        head.ifExists(),
        head.visibility(),
        Array.ofAll(columns),
        Array.ofAll(columns).flatMap(ColumnDefinition::constraints).appendAll(constraints),
        layout,
        like,
        source);
  }

  private static ParsedStatement cloned(CommandCursor cursor, CreateHead head) {
    UnresolvedRelation original = cursor.relation();
    return new CreateTable(
        head.name(),
        head.ifExists(),
        head.visibility(),
        Array.empty(),
        Array.empty(),
        LayoutReader.read(cursor, new ArrayList<>()),
        Option.some(new Name(original.nameParts(), original.span())),
        Option.some(original));
  }
}
