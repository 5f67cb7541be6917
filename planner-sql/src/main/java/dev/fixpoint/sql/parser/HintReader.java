package dev.fixpoint.sql.parser;

import dev.fixpoint.diagnostic.Span;
import dev.fixpoint.unresolved.UnresolvedSelect.WrittenHint;
import io.vavr.collection.Array;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads the hints that follow the word SELECT. They only advise, so a malformed one is a comment.
 */
final class HintReader {
  private static final Pattern NAME = Pattern.compile("[\\s,]*+(\\w++)\\s*+");

  private HintReader() {}

  static Array<WrittenHint> after(Span select) {
    String text = select.source().text();
    List<WrittenHint> hints = new ArrayList<>(0);
    int position = select.end();
    while (true) {
      while (position < text.length() && Character.isWhitespace(text.charAt(position))) {
        position++;
      }
      if (!text.startsWith("/*", position)) {
        return Array.ofAll(hints);
      }
      // The lexer has found the comment's end already.
      int end = text.indexOf("*/", position + 2);
      if (text.charAt(position + 2) == '+') {
        readList(text.substring(position + 3, end), hints);
      }
      position = end + 2;
    }
  }

  private static void readList(String list, List<WrittenHint> hints) {
    Matcher name = NAME.matcher(list);
    int position = 0;
    while (name.region(position, list.length()).lookingAt()) {
      List<String> arguments = new ArrayList<>();
      position =
          list.startsWith("(", name.end())
              ? readArguments(list, name.end() + 1, arguments)
              : name.end();
      if (position < 0) {
        return;
      }
      hints.add(
          new WrittenHint(
              name.group(1).toUpperCase(Locale.ROOT),
              Array.ofAll(arguments).reject(String::isEmpty)));
    }
  }

  /** Gives the position after the closing bracket, or -1 if there is none. */
  private static int readArguments(String list, int from, List<String> arguments) {
    int start = from;
    int depth = 0;
    for (int i = from; i < list.length(); i++) {
      char next = list.charAt(i);
      if (next == '\'' || next == '"' || next == '`') {
        i = list.indexOf(next, i + 1);
        if (i < 0) {
          return -1;
        }
      } else if (depth == 0 && (next == ',' || next == ')')) {
        arguments.add(list.substring(start, i).strip());
        start = i + 1;
        if (next == ')') {
          return start;
        }
      } else {
        depth += next == '(' ? 1 : next == ')' ? -1 : 0;
      }
    }
    return -1;
  }
}
