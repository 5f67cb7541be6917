package dev.fixpoint.sql.command.syntax;

import dev.fixpoint.sql.parser.CommandCursor;

/** Reads what the small words of a {@link SyntaxPattern} stand for. */
final class Placeholders {
  private Placeholders() {}

  /** False, with the cursor unmoved, if what comes next is something else. */
  static boolean accept(String placeholder, CommandCursor cursor) {
    return switch (placeholder) {
      case "name" -> readIf(cursor.seesName(), cursor::name);
      case "string" -> readIf(cursor.seesString(), cursor::string);
      case "number" -> readIf(cursor.seesNumber(), cursor::number);
      case "expression" -> readIf(true, cursor::expression);
      case "properties" -> readIf(cursor.sees("("), () -> Clauses.properties(cursor));
      case "anything" -> readIf(!cursor.atEnd(), cursor::rest);
      default -> throw new IllegalArgumentException("no placeholder " + placeholder);
    };
  }

  private static boolean readIf(boolean isNext, Runnable read) {
    if (isNext) {
      read.run();
    }
    return isNext;
  }
}
