package dev.fixpoint.sql.command.syntax;

import dev.fixpoint.sql.command.TableConstraint;
import dev.fixpoint.sql.command.TableConstraint.Kind;
import dev.fixpoint.sql.command.WrittenExpression;
import dev.fixpoint.sql.parser.CommandCursor;
import dev.fixpoint.sql.parser.ParsedStatement.Name;
import io.vavr.collection.Array;
import io.vavr.control.Option;

/** Reads PRIMARY KEY, UNIQUE, FOREIGN KEY and CHECK, with Spark's, Delta's and Hive's options. */
final class ConstraintReader {
  private static final SyntaxPattern START =
      new SyntaxPattern("[CONSTRAINT name] {CHECK|UNIQUE ( | PRIMARY|FOREIGN KEY}");
  private static final SyntaxPattern WAIVER = new SyntaxPattern("NOT ENFORCED | NORELY|DISABLE");
  private static final SyntaxPattern OTHER_OPTION =
      new SyntaxPattern(
          "ENFORCED|RELY|ENABLE|VALIDATE|NOVALIDATE | [NOT] DEFERRABLE | INITIALLY DEFERRED|IMMEDIATE"
              + " | MATCH FULL | ON UPDATE|DELETE NO ACTION");

  private ConstraintReader() {}

  /** Whether a table's next element is a constraint, and not a column with such a name. */
  static boolean isNext(CommandCursor cursor) {
    return START.isNext(cursor);
  }

  static TableConstraint ofTable(CommandCursor cursor) {
    Option<String> name = constraintName(cursor);
    if (cursor.accept("CHECK")) {
      return check(cursor, name);
    }
    Kind kind =
        cursor.accept("PRIMARY KEY")
            ? Kind.PRIMARY_KEY
            : cursor.accept("UNIQUE") ? Kind.UNIQUE : Kind.FOREIGN_KEY;
    cursor.require(kind != Kind.FOREIGN_KEY || cursor.accept("FOREIGN KEY"));
    Array<Name> columns = cursor.parenthesized(ConstraintReader::keyColumn);
    cursor.require(kind != Kind.FOREIGN_KEY || cursor.accept("REFERENCES"));
    return new TableConstraint(
        name, kind, columns, Option.none(), parentOf(kind, cursor), holds(cursor));
  }

  static Option<TableConstraint> ofColumn(CommandCursor cursor, Name column) {
    Option<String> name = constraintName(cursor);
    Kind kind;
    if (cursor.accept("CHECK")) {
      return Option.some(check(cursor, name));
    } else if (cursor.accept("PRIMARY KEY")) {
      kind = Kind.PRIMARY_KEY;
    } else if (cursor.accept("UNIQUE")) {
      kind = Kind.UNIQUE;
    } else if (cursor.accept("REFERENCES") || cursor.accept("FOREIGN KEY REFERENCES")) {
      kind = Kind.FOREIGN_KEY;
    } else {
      cursor.require(name.isEmpty());
      return Option.none();
    }
    return Option.some(
        new TableConstraint(
            name, kind, Array.of(column), Option.none(), parentOf(kind, cursor), holds(cursor)));
  }

  /** Reads a constraint's options, and says whether they leave it in force. */
  static boolean holds(CommandCursor cursor) {
    boolean holds = true;
    while (true) {
      if (WAIVER.accept(cursor)) {
        holds = false;
      } else if (!OTHER_OPTION.accept(cursor)) {
        return holds;
      }
    }
  }

  private static Option<String> constraintName(CommandCursor cursor) {
    return cursor.accept("CONSTRAINT") ? Option.some(cursor.identifier().last()) : Option.none();
  }

  private static TableConstraint check(CommandCursor cursor, Option<String> name) {
    WrittenExpression condition = CommandClauses.parenthesizedExpression(cursor);
    return new TableConstraint(
        name, Kind.CHECK, Array.empty(), Option.some(condition), Option.none(), holds(cursor));
  }

  private static Name keyColumn(CommandCursor cursor) {
    Name column = cursor.identifier();
    cursor.accept("TIMESERIES");
    return column;
  }

  private static Option<TableConstraint.Parent> parentOf(Kind kind, CommandCursor cursor) {
    return Option.when(
        kind == Kind.FOREIGN_KEY,
        () ->
            new TableConstraint.Parent(
                cursor.name(),
                cursor.sees("(")
                    ? cursor.parenthesized(CommandCursor::identifier)
                    : Array.empty()));
  }
}
