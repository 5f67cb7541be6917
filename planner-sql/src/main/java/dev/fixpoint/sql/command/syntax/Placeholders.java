package dev.fixpoint.sql.command.syntax;

import dev.fixpoint.sql.parser.CommandCursor;

/** Reads what the small words of a {@link SyntaxPattern} stand for. */
final class Placeholders {
  private static final SyntaxPattern ORDER = new SyntaxPattern("[ASC|DESC] [NULLS FIRST|LAST]");

  private Placeholders() {}

  /** False, with the cursor unmoved, if what comes next is something else. */
  static boolean accept(String placeholder, CommandCursor cursor) {
    return switch (placeholder) {
      case "name" -> readIf(cursor.seesName(), cursor::name);
      case "string" -> readIf(cursor.seesString(), cursor::string);
      case "number" -> readIf(cursor.seesNumber(), cursor::number);
      case "word" -> readIf(cursor.seesName(), cursor::identifier);
      case "privilege" ->
          readIf(cursor.seesName() && !cursor.sees("ON|TO|FROM"), cursor::identifier);
      case "sortField" ->
          readIf(cursor.seesName(), () -> LayoutReader.partitionField(cursor))
              && ORDER.accept(cursor);
      // Reads nothing. It tells a keyword that a name follows from a name that ends the command.
      case "more" -> cursor.seesName() || cursor.seesString();
      case "expression" -> readIf(true, cursor::expression);
      case "properties" -> readIf(cursor.sees("("), () -> CommandClauses.properties(cursor));
      case "end" -> cursor.atEnd() || cursor.sees(",");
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
