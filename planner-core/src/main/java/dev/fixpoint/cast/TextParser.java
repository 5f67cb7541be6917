package dev.fixpoint.cast;

import dev.fixpoint.diagnostic.SqlException;
import java.math.BigDecimal;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Reads numbers and booleans as CAST does. Each method gives null for malformed text. */
final class TextParser {
  /** The JDK reads a number in time that grows with the square of its digits. */
  private static final int MOST_DIGITS = 10_000;

  private TextParser() {}

  static @Nullable Boolean parseBoolean(String text) {
    return switch (trim(text).toLowerCase(Locale.ROOT)) {
      case "t", "true", "y", "yes", "1" -> true;
      case "f", "false", "n", "no", "0" -> false;
      default -> null;
    };
  }

  static @Nullable Long parseLong(String text) {
    String number = trim(text);
    for (int i = 0; i < number.length(); i++) {
      if (number.charAt(i) > '9') {
        return null; // Java would take the digits of other scripts.
      }
    }
    try {
      return Long.parseLong(number);
    } catch (NumberFormatException malformed) {
      return null;
    }
  }

  /** Drops a fraction, as a cast does with ANSI mode off. */
  static @Nullable Long parseWholePart(String text) {
    String number = trim(text);
    int point = number.indexOf('.');
    if (point < 0) {
      return parseLong(number);
    }
    String whole = number.substring(0, point);
    boolean isValid =
        number.substring(point + 1).chars().allMatch(c -> c >= '0' && c <= '9')
            && whole.equals(trim(whole));
    return isValid ? parseLong(whole.matches("[+-]?") ? "0" : whole) : null;
  }

  static @Nullable Double parseDouble(String text) {
    try {
      return Double.parseDouble(text);
    } catch (NumberFormatException malformed) {
      return parseSpecial(text);
    }
  }

  static @Nullable Float parseFloat(String text) {
    try {
      return Float.parseFloat(text);
    } catch (NumberFormatException malformed) {
      Double special = parseSpecial(text);
      return special == null ? null : special.floatValue();
    }
  }

  static @Nullable BigDecimal parseDecimal(String text) {
    if (text.length() > MOST_DIGITS
        && text.chars().filter(Character::isDigit).count() > MOST_DIGITS) {
      throw SqlException.limitExceeded(
          "a decimal is written with more than " + MOST_DIGITS + " digits");
    }
    try {
      return new BigDecimal(text.trim());
    } catch (NumberFormatException malformed) {
      return null;
    }
  }

  private static @Nullable Double parseSpecial(String text) {
    return switch (text.trim().toLowerCase(Locale.ROOT)) {
      case "inf", "+inf", "infinity", "+infinity" -> Double.POSITIVE_INFINITY;
      case "-inf", "-infinity" -> Double.NEGATIVE_INFINITY;
      case "nan" -> Double.NaN;
      default -> null;
    };
  }

  private static String trim(String text) {
    int start = 0;
    int end = text.length();
    while (start < end && isBlank(text.charAt(start))) {
      start++;
    }
    while (start < end && isBlank(text.charAt(end - 1))) {
      end--;
    }
    return text.substring(start, end);
  }

  private static boolean isBlank(char c) {
    return c <= ' ' || c == 0x7f;
  }
}
