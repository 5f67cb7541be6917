package dev.fixpoint.value.text;

import dev.fixpoint.diagnostic.SqlException;
import java.util.IllegalFormatException;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Java's format strings, in the US locale. */
public final class Printf {
  /** Its groups are the argument's position, the width and the precision. */
  private static final Pattern SPECIFIER =
      Pattern.compile("%(?:(\\d++)\\$)?[-#+ 0,(<]*+(\\d*+)\\.?(\\d*+).");

  private Printf() {}

  /** Fails with INVALID_PARAMETER_VALUE if the format is malformed or does not suit the values. */
  public static String format(String format, @Nullable Object[] values) {
    checkSpecifiers(format, values);
    try {
      return String.format(Locale.US, format, values);
    } catch (IllegalFormatException e) {
      throw invalid(format, e.getMessage());
    }
  }

  private static void checkSpecifiers(String format, @Nullable Object[] values) {
    int longest = 0;
    for (Object value : values) {
      longest = Math.max(longest, String.valueOf(value).length());
    }
    double length = 0;
    Matcher specifier = SPECIFIER.matcher(format);
    while (specifier.find()) {
      if ("0".equals(specifier.group(1))) {
        throw invalid(format, "the first argument is 1$, not 0$");
      }
      length += longest + number(specifier.group(2)) + number(specifier.group(3));
    }
    TextLimits.checkLength((long) length);
  }

  private static double number(String digits) {
    return digits.isEmpty() ? 0 : Double.parseDouble(digits);
  }

  private static SqlException invalid(String format, @Nullable String reason) {
    return new SqlException(
        "INVALID_PARAMETER_VALUE", "cannot apply the format '" + format + "': " + reason);
  }
}
