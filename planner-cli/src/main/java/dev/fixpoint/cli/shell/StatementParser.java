package dev.fixpoint.cli.shell;

import dev.fixpoint.sql.Session;
import java.util.List;
import org.jline.reader.CompletingParsedLine;
import org.jline.reader.EOFError;
import org.jline.reader.ParsedLine;
import org.jline.reader.Parser;

/** Tells the line editor whether a statement is finished, and which name the cursor is in. */
final class StatementParser implements Parser {
  @Override
  public ParsedLine parse(String line, int cursor, ParseContext context) {
    if (context == ParseContext.ACCEPT_LINE && !isFinished(line)) {
      throw new EOFError(-1, -1, "the statement has no semicolon yet");
    }
    int start = Math.min(cursor, line.length());
    int end = start;
    while (start > 0 && isInName(line.charAt(start - 1))) {
      start--;
    }
    return new NameAtCursor(line, end, line.substring(start, end));
  }

  /** A backslash is SQL's to interpret. */
  @Override
  public boolean isEscapeChar(char character) {
    return false;
  }

  private static boolean isFinished(String text) {
    return text.isBlank() || ShellWord.parse(text).isPresent() || Session.isComplete(text);
  }

  static boolean isInName(int character) {
    return Character.isLetterOrDigit(character) || character == '_';
  }

  private record NameAtCursor(String line, int cursor, String word)
      implements CompletingParsedLine {
    @Override
    public int wordCursor() {
      return word.length();
    }

    @Override
    public int wordIndex() {
      return 0;
    }

    @Override
    public List<String> words() {
      return List.of(word);
    }

    @Override
    public CharSequence escape(CharSequence candidate, boolean complete) {
      return candidate.chars().allMatch(StatementParser::isInName)
          ? candidate
          : "`" + candidate.toString().replace("`", "``") + "`";
    }

    @Override
    public int rawWordCursor() {
      return word.length();
    }

    @Override
    public int rawWordLength() {
      return word.length();
    }
  }
}
