package dev.fixpoint.sql.command.syntax;

import dev.fixpoint.diagnostic.Span;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.sql.command.WrittenExpression;
import dev.fixpoint.sql.parser.CommandCursor;
import dev.fixpoint.sql.parser.ParsedStatement.Name;
import dev.fixpoint.unresolved.UnresolvedLiteral;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;

/** Reads the small clauses that several commands have. */
final class Clauses {
  private Clauses() {}

  /** {@code ('key' = 'value', other.key 5)}. A key may stand alone. */
  static Map<String, String> properties(CommandCursor cursor) {
    Map<String, String> properties = new LinkedHashMap<>();
    cursor
        .parenthesized(Clauses::property)
        .forEach(entry -> properties.put(entry.getKey(), entry.getValue()));
    return properties;
  }

  private static Map.Entry<String, String> property(CommandCursor cursor) {
    String key = propertyKey(cursor);
    if (!cursor.accept("=") && cursor.sees(",|)")) {
      return Map.entry(key, "");
    }
    WrittenExpression value = expression(cursor);
    return Map.entry(
        key,
        value.parsed() instanceof UnresolvedLiteral constant
                && constant.literal().value() instanceof String text
            ? text
            : value.sql());
  }

  static String propertyKey(CommandCursor cursor) {
    return cursor.seesString() ? cursor.singleString() : cursor.name().toString();
  }

  static WrittenExpression expression(CommandCursor cursor) {
    int start = cursor.position();
    return new WrittenExpression(cursor.expression(), cursor.since(start));
  }

  static WrittenExpression parenthesizedExpression(CommandCursor cursor) {
    cursor.expect("(");
    WrittenExpression expression = expression(cursor);
    cursor.expect(")");
    return expression;
  }

  /** DEFAULT COLLATION, which is refused unless it changes nothing. */
  static boolean acceptCollation(CommandCursor cursor) {
    if (!cursor.accept("DEFAULT COLLATION")) {
      return false;
    }
    Name collation = cursor.name();
    if (!collation.last().equalsIgnoreCase("UTF8_BINARY")) {
      throw SqlException.unsupported("the collation " + collation).orAt(collation.span());
    }
    return true;
  }

  /** Refuses the phrase if it comes next. */
  static void refuse(CommandCursor cursor, String phrase) {
    int start = cursor.position();
    if (cursor.accept(phrase)) {
      throw unsupported(cursor, start);
    }
  }

  /** Refuses the words that have been read since a position. */
  static SqlException unsupported(CommandCursor cursor, int start) {
    Span words = cursor.since(start);
    return SqlException.unsupported(words.text().toUpperCase(Locale.ROOT).replaceAll("\\s+", " "))
        .orAt(words);
  }

  /** What the syntax allows and the language does not. */
  static SqlException invalid(String message, Span span) {
    return new SqlException("INVALID_SQL_SYNTAX", message, span);
  }
}
