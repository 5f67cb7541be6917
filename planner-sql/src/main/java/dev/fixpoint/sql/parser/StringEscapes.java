package dev.fixpoint.sql.parser;

/** Takes the quotes and the escapes off a string token. */
final class StringEscapes {
  private StringEscapes() {}

  static String unquote(String token) {
    char quote = token.charAt(0);
    int end = token.length() - 1;
    boolean isRaw = quote == 'r' || quote == 'R';
    if (isRaw || (token.indexOf('\\') < 0 && token.indexOf(quote, 1) == end)) {
      return token.substring(isRaw ? 2 : 1, end);
    }
    StringBuilder text = new StringBuilder(end);
    int i = 1;
    while (i < end) {
      char c = token.charAt(i);
      if (c == '\\') {
        i = appendEscape(token, i + 1, text);
      } else {
        text.append(c);
        i += c == quote ? 2 : 1;
      }
    }
    return text.toString();
  }

  /** Reads the escape that follows a backslash, and returns where it ends. */
  private static int appendEscape(String token, int at, StringBuilder text) {
    char c = token.charAt(at);
    int start = c == 'u' || c == 'U' ? at + 1 : at;
    int length = c == 'u' ? 4 : c == 'U' ? 8 : 3;
    long code =
        start > at
            ? digits(token, start, length, 16)
            : c <= '1' ? digits(token, start, length, 8) : -1;
    if (code >= 0 && code <= Character.MAX_CODE_POINT) {
      text.appendCodePoint((int) code);
      return start + length;
    }
    switch (c) {
      case '0' -> text.append('\0');
      case 'b' -> text.append('\b');
      case 'n' -> text.append('\n');
      case 'r' -> text.append('\r');
      case 't' -> text.append('\t');
      case 'Z' -> text.append('\u001A');
      // These two keep their backslash, for LIKE to see.
      case '%', '_' -> text.append('\\').append(c);
      default -> text.append(c);
    }
    return at + 1;
  }

  /**
   * The value of so many digits, or -1. The closing quote is no digit, so this stays in the token.
   */
  private static long digits(String token, int start, int length, int radix) {
    long value = 0;
    for (int i = start; i < start + length; i++) {
      int digit = token.charAt(i) < 128 ? Character.digit(token.charAt(i), radix) : -1;
      if (digit < 0) {
        return -1;
      }
      value = value * radix + digit;
    }
    return value;
  }
}
