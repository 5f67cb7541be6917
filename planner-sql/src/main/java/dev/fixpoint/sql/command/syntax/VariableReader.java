package dev.fixpoint.sql.command.syntax;

import dev.fixpoint.expr.Expression;
import dev.fixpoint.sql.command.VariableCommand;
import dev.fixpoint.sql.parser.CommandCursor;
import dev.fixpoint.sql.parser.ParsedStatement;
import dev.fixpoint.sql.parser.ParsedStatement.Name;
import dev.fixpoint.type.DataType;
import dev.fixpoint.unresolved.UnresolvedSelect;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.ArrayList;
import java.util.List;

/** Reads DECLARE, SET VAR and DROP TEMPORARY VARIABLE. */
final class VariableReader {
  private VariableReader() {}

  static ParsedStatement declare(CommandCursor cursor) {
    cursor.expect("DECLARE");
    boolean replaces = cursor.accept("OR REPLACE");
    int start = cursor.position();
    if (cursor.accept("VAR|VARIABLE") && (!cursor.seesName() || cursor.sees("DEFAULT"))) {
      // It was the variable's name.
      cursor.rewind(start);
    }
    Array<Name> names = cursor.list(CommandCursor::name);
    CommandClauses.refuse(cursor, "CURSOR|CONDITION|HANDLER");
    Option<DataType> type = Option.when(!cursor.atEnd() && !cursor.sees("DEFAULT|="), cursor::type);
    Option<Expression> defaultValue = Option.when(cursor.accept("DEFAULT|="), cursor::expression);
    if (type.isEmpty() && defaultValue.isEmpty()) {
      throw CommandClauses.invalid("a variable needs a type or a default", names.last().span());
    }
    return new VariableCommand.Declare(names, replaces, type, defaultValue);
  }

  static ParsedStatement set(CommandCursor cursor) {
    cursor.expect("SET VAR|VARIABLE");
    if (cursor.sees("(")) {
      Array<Name> names = cursor.parenthesized(CommandCursor::name);
      cursor.expect("=");
      cursor.require(cursor.seesQuery());
      return new VariableCommand.Assign(names, cursor.query());
    }
    int start = cursor.position();
    List<Name> names = new ArrayList<>();
    Array<Expression> values =
        cursor.list(
            unused -> {
              names.add(cursor.name());
              cursor.expect("=");
              return cursor.expression();
            });
    return new VariableCommand.Assign(
        Array.ofAll(names), UnresolvedSelect.ofValues(values, cursor.since(start)));
  }

  static ParsedStatement drop(CommandCursor cursor) {
    cursor.expect("DROP TEMP|TEMPORARY VAR|VARIABLE");
    boolean ifExists = cursor.accept("IF EXISTS");
    return new VariableCommand.Drop(cursor.name(), ifExists);
  }
}
