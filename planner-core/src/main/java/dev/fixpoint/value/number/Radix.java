package dev.fixpoint.value.number;

import dev.fixpoint.diagnostic.SqlException;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Rewrites an integer in another base, as {@code conv} does. */
public final class Radix {
  private Radix() {}

  /**
   * Reads digits up to the first that is not one, as an unsigned 64-bit number. A negative target
   * base asks for a signed result. Null for blank text or a base outside 2 to 36.
   */
  public static @Nullable String convert(
      String text, int fromBase, int toBase, boolean failsOnOverflow) {
    String number = text.trim();
    if (number.isEmpty() || !isBase(fromBase) || !isBase(Math.abs(toBase))) {
      return null;
    }
    boolean minus = number.startsWith("-");
    long value = parse(number.substring(minus ? 1 : 0), fromBase, failsOnOverflow);
    String converted;
    if (toBase > 0) {
      long negated = value < 0 ? -1 : -value;
      converted = Long.toUnsignedString(minus ? negated : value, toBase);
    } else {
      converted =
          (minus || value < 0 ? "-" : "")
              + Long.toUnsignedString(value < 0 ? -value : value, -toBase);
    }
    return converted.toUpperCase(Locale.ROOT);
  }

  private static boolean isBase(int base) {
    return Character.MIN_RADIX <= base && base <= Character.MAX_RADIX;
  }

  private static long parse(String text, int base, boolean failsOnOverflow) {
    int end = 0;
    while (end < text.length()
        && text.charAt(end) <= 'z'
        && Character.digit(text.charAt(end), base) >= 0) {
      end++;
    }
    try {
      return end == 0 ? 0 : Long.parseUnsignedLong(text, 0, end, base);
    } catch (NumberFormatException tooLarge) {
      if (!failsOnOverflow) {
        return -1;
      }
      throw new SqlException(
          "ARITHMETIC_OVERFLOW", "'" + text + "' does not fit in 64 bits", tooLarge);
    }
  }
}
