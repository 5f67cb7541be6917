package dev.fixpoint.sql.command.syntax;

import dev.fixpoint.diagnostic.Span;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.sql.command.AlterTable;
import dev.fixpoint.sql.command.PartitionSpec;
import dev.fixpoint.sql.command.WrittenExpression;
import dev.fixpoint.sql.parser.CommandCursor;
import dev.fixpoint.sql.parser.ParsedStatement.Name;
import dev.fixpoint.unresolved.UnresolvedLiteral;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;

/** Reads the small clauses that several commands have. */
final class CommandClauses {
  static final AlterTable.Properties NO_PROPERTIES =
      new AlterTable.Properties(Map.of(), Array.empty());

  private CommandClauses() {}

  /** Moves past a phrase only if a name or a string follows, since it may be a name itself. */
  static boolean acceptBeforeName(CommandCursor cursor, String phrase) {
    int start = cursor.position();
    if (cursor.accept(phrase) && (cursor.seesName() || cursor.seesString())) {
      return true;
    }
    cursor.rewind(start);
    return false;
  }

  static Name nameOrString(CommandCursor cursor) {
    int start = cursor.position();
    return cursor.seesString()
        ? new Name(Array.of(cursor.string()), cursor.since(start))
        : cursor.name();
  }

  /** SET or UNSET, a word such as TBLPROPERTIES, and a list. */
  static Option<AlterTable.Properties> propertyChange(CommandCursor cursor, String word) {
    if (cursor.accept("SET " + word)) {
      return Option.some(new AlterTable.Properties(properties(cursor), Array.empty()));
    }
    if (!cursor.accept("UNSET " + word)) {
      return Option.none();
    }
    cursor.accept("IF EXISTS");
    return Option.some(
        new AlterTable.Properties(Map.of(), cursor.parenthesized(CommandClauses::propertyKey)));
  }

  static Option<PartitionSpec> optionalPartition(CommandCursor cursor) {
    return Option.when(cursor.sees("PARTITION ("), () -> partition(cursor));
  }

  static PartitionSpec partition(CommandCursor cursor) {
    int start = cursor.position();
    cursor.expect("PARTITION");
    return new PartitionSpec(
        cursor.parenthesized(CommandClauses::partitionTerm), cursor.since(start));
  }

  private static PartitionSpec.Term partitionTerm(CommandCursor cursor) {
    Name column = cursor.identifier();
    String operator = cursor.here().text();
    return cursor.accept("=|<|<=|>|>=|<>|!=")
        ? new PartitionSpec.Term(column, operator, Option.some(cursor.expression()))
        : new PartitionSpec.Term(column, "=", Option.none());
  }

  /** A list, with or without parentheses around it. */
  static <T> Array<T> looseList(CommandCursor cursor, Function<CommandCursor, T> item) {
    return cursor.sees("(") ? cursor.parenthesized(item) : cursor.list(item);
  }

  /** A comment's text, or NULL. */
  static Option<String> comment(CommandCursor cursor) {
    return cursor.accept("NULL") ? Option.none() : Option.some(cursor.string());
  }

  /** {@code ('key' = 'value', other.key 5)}. A key may stand alone. */
  static Map<String, String> properties(CommandCursor cursor) {
    Map<String, String> properties = new LinkedHashMap<>();
    cursor
        .parenthesized(CommandClauses::property)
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
