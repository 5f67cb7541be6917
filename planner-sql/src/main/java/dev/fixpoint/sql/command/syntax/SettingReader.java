package dev.fixpoint.sql.command.syntax;

import dev.fixpoint.diagnostic.Span;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.settings.Settings;
import dev.fixpoint.sql.command.SettingCommand;
import dev.fixpoint.sql.command.WrittenExpression;
import dev.fixpoint.sql.parser.CommandCursor;
import dev.fixpoint.sql.parser.ParsedStatement;
import dev.fixpoint.unresolved.UnresolvedLiteral;
import io.vavr.control.Option;
import java.time.ZoneId;
import java.time.ZoneOffset;

/** Reads SET and RESET. A key and its value are plain text, not SQL. */
final class SettingReader {

  private SettingReader() {}

  static ParsedStatement set(CommandCursor cursor) {
    if (cursor.accept("SET TIME ZONE")) {
      return new SettingCommand.Assign(Settings.TIME_ZONE, zone(cursor));
    }
    cursor.expect("SET");
    Span rest = cursor.rest();
    String text = rest.text();
    if (text.isEmpty() || text.equals("-v")) {
      return new SettingCommand.Show(Option.none());
    }
    int equals = text.indexOf('=', text.startsWith("`") ? text.indexOf('`', 1) : 0);
    return equals < 0
        ? new SettingCommand.Show(Option.some(key(text, rest)))
        : new SettingCommand.Assign(
            key(text.substring(0, equals), rest), unquoted(text.substring(equals + 1)));
  }

  static ParsedStatement reset(CommandCursor cursor) {
    cursor.expect("RESET");
    Span rest = cursor.rest();
    return new SettingCommand.Reset(
        rest.length() == 0 ? Option.none() : Option.some(key(rest.text(), rest)));
  }

  private static String key(String written, Span where) {
    String key = unquoted(written);
    if (key.isEmpty()
        || (key.equals(written.strip()) && key.chars().anyMatch(Character::isWhitespace))) {
      throw new SqlException(
          "INVALID_SET_SYNTAX",
          "expected a key, or key = value; a key with spaces needs backquotes",
          where);
    }
    return key;
  }

  /** Only backquotes are taken off: as in Spark, other quotes belong to the value. */
  private static String unquoted(String written) {
    String text = written.strip();
    return text.length() > 1 && text.startsWith("`") && text.endsWith("`")
        ? text.substring(1, text.length() - 1).replace("``", "`")
        : text;
  }

  private static String zone(CommandCursor cursor) {
    if (cursor.seesString()) {
      return cursor.string();
    }
    if (cursor.accept("LOCAL")) {
      return ZoneId.systemDefault().getId();
    }
    cursor.require(cursor.sees("INTERVAL"));
    WrittenExpression offset = CommandClauses.expression(cursor);
    if (offset.parsed() instanceof UnresolvedLiteral constant
        && constant.literal().value() instanceof Long micros
        && micros % 1_000_000 == 0
        && Math.abs(micros / 1_000_000) <= ZoneOffset.MAX.getTotalSeconds()) {
      return ZoneOffset.ofTotalSeconds((int) (micros / 1_000_000)).getId();
    }
    throw new SqlException(
        "INVALID_INTERVAL_FORMAT.TIMEZONE_INTERVAL_OUT_OF_RANGE",
        "a zone's offset is whole seconds, between -18 and 18 hours",
        offset.text());
  }

  static ParsedStatement widget(CommandCursor cursor) {
    cursor.expect("CREATE WIDGET TEXT|DROPDOWN|COMBOBOX|MULTISELECT");
    String name = cursor.identifier().last();
    cursor.expect("DEFAULT");
    String value = cursor.seesNumber() ? String.valueOf(cursor.number().value()) : cursor.string();
    if (cursor.accept("CHOICES")) {
      cursor.rest();
    }
    return new SettingCommand.Widget(name, value);
  }
}
