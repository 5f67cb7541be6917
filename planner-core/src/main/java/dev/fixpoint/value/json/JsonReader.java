package dev.fixpoint.value.json;

import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

final class JsonReader {
  private static final int MAX_DEPTH = 1000;
  private static final int MAX_NUMBER_LENGTH = 1000;
  private static final int END = -1;
  private static final Pattern NUMBER =
      Pattern.compile("-?(0*)(0|[1-9]\\d*)(\\.\\d+)?([eE][+-]?\\d+)?");

  private final String text;
  private final Set<Json.Liberty> liberties;
  private final boolean strict;
  private int position;

  private JsonReader(String text, Set<Json.Liberty> liberties, boolean strict) {
    this.strict = strict;
    this.text = text;
    this.liberties = liberties;
  }

  static @Nullable Json read(String text, Set<Json.Liberty> liberties) {
    return new JsonReader(text, liberties, false).value(0);
  }

  static @Nullable Json readStrictly(String text) {
    return new JsonReader(text, Set.of(), true).value(0);
  }

  private @Nullable Json value(int depth) {
    if (depth > MAX_DEPTH) {
      return null;
    }
    if (take('{')) {
      return members(depth + 1);
    }
    if (take('[')) {
      return elements(depth + 1);
    }
    if (peek() == '"' || peek() == '\'') {
      String string = string();
      return string == null ? null : new Json.Text(string);
    }
    return word();
  }

  private @Nullable Json members(int depth) {
    List<Json.Member> members = new ArrayList<>();
    while (!take('}')) {
      String name = members.isEmpty() || take(',') ? string() : null;
      Json value = name != null && take(':') ? value(depth) : null;
      if (name == null || value == null) {
        return null;
      }
      members.add(new Json.Member(name, value));
    }
    return new Json.Members(members);
  }

  private @Nullable Json elements(int depth) {
    List<Json> values = new ArrayList<>();
    while (!take(']')) {
      Json value = values.isEmpty() || take(',') ? value(depth) : null;
      if (value == null) {
        return null;
      }
      values.add(value);
    }
    return new Json.Elements(values);
  }

  private @Nullable String string() {
    skipSpace();
    int quote = next();
    if (quote != '"' && (strict || quote != '\'')) {
      return null;
    }
    StringBuilder string = new StringBuilder();
    for (int c = next(); c != quote; c = next()) {
      int character = c == '\\' ? escaped() : c;
      if (character == END
          || (strict && (c < ' ' || (c == '\\' && text.charAt(position - 1) == '\'')))) {
        return null;
      }
      string.append((char) character);
    }
    return string.toString();
  }

  private int escaped() {
    int c = next();
    return switch (c) {
      case '"', '\'', '\\', '/' -> c;
      case 'b' -> '\b';
      case 'f' -> '\f';
      case 'n' -> '\n';
      case 'r' -> '\r';
      case 't' -> '\t';
      case 'u' -> codeUnit();
      default -> END;
    };
  }

  private int codeUnit() {
    int unit = 0;
    for (int i = 0; i < 4; i++) {
      int digit = next();
      if (!HexFormat.isHexDigit(digit)) {
        return END;
      }
      unit = unit * 16 + HexFormat.fromHexDigit(digit);
    }
    return unit;
  }

  private @Nullable Json word() {
    int start = position;
    while (Character.isLetterOrDigit(peek()) || "+-.".indexOf(peek()) >= 0) {
      position++;
    }
    String word = text.substring(start, position);
    return switch (word) {
      case "null" -> Json.Word.NULL;
      case "true" -> Json.Word.TRUE;
      case "false" -> Json.Word.FALSE;
      case "NaN" -> nonNumeric(word);
      case "Infinity", "+Infinity", "+INF" -> nonNumeric("Infinity");
      case "-Infinity", "-INF" -> nonNumeric("-Infinity");
      default -> isNumber(word) ? new Json.Numeral(word) : null;
    };
  }

  private @Nullable Json nonNumeric(String word) {
    return liberties.contains(Json.Liberty.NON_NUMERIC_NUMBERS) ? new Json.Numeral(word) : null;
  }

  private boolean isNumber(String word) {
    Matcher number = NUMBER.matcher(word);
    return word.length() <= MAX_NUMBER_LENGTH
        && number.matches()
        && (number.group(1).isEmpty() || liberties.contains(Json.Liberty.LEADING_ZEROS));
  }

  private boolean take(char expected) {
    skipSpace();
    if (peek() != expected) {
      return false;
    }
    position++;
    return true;
  }

  private void skipSpace() {
    while (" \t\r\n".indexOf(peek()) >= 0) {
      position++;
    }
  }

  private int peek() {
    return position < text.length() ? text.charAt(position) : END;
  }

  private int next() {
    return position < text.length() ? text.charAt(position++) : END;
  }
}
