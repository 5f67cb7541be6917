package dev.fixpoint.value.number;

import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.type.DecimalType;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A format of {@code to_char} and {@code to_number}, like {@code S$99,990.00}. */
public final class NumberPattern {
  private static final Pattern SYNTAX =
      Pattern.compile("(S|MI|)(\\$?)([09,]*)(\\.?)([09]*)(S|MI|PR|)");
  private static final Pattern INPUT =
      Pattern.compile("(<?)([+-]?)(\\$?)([0-9,]*+)(\\.?)([0-9]*+)([+-]?)(>?)");

  private final String leadingSign;
  private final String currency;

  /** The digits between the commas. A group that starts with 0 is padded with zeros. */
  private final List<String> groups;

  private final boolean hasPoint;
  private final String trailingSign;
  private final DecimalType type;

  private NumberPattern(Matcher parts) {
    leadingSign = parts.group(1);
    currency = parts.group(2);
    groups = List.of(parts.group(3).split(",", -1));
    hasPoint = !parts.group(4).isEmpty();
    trailingSign = parts.group(6);
    int scale = parts.group(5).length();
    type = new DecimalType(String.join("", groups).length() + scale, scale);
  }

  /** Fails with INVALID_FORMAT. */
  public static NumberPattern compile(String format) {
    Matcher parts =
        SYNTAX.matcher(format.toUpperCase(Locale.ROOT).replace('G', ',').replace('D', '.'));
    if (parts.matches()) {
      NumberPattern pattern = new NumberPattern(parts);
      boolean strayComma = pattern.groups.size() > 1 && pattern.groups.contains("");
      boolean signTwice =
          !pattern.leadingSign.isEmpty() && pattern.leadingSign.equals(pattern.trailingSign);
      if (pattern.type.precision() > 0 && !strayComma && !signTwice) {
        return pattern;
      }
    }
    throw new SqlException(
        "INVALID_FORMAT",
        "'"
            + format
            + "' is not a number format: [MI|S][$] digits 0 or 9 with commas between them [.digits][PR|MI|S]");
  }

  /** The type that holds the numbers of this format. */
  public DecimalType type() {
    return type;
  }

  /** Null if the text does not match. */
  public @Nullable BigDecimal parse(String text) {
    Matcher parts = INPUT.matcher(text.replaceAll("\\s", ""));
    if (!parts.matches()
        || (!currency.isEmpty() && text.matches("(?s).*\\s\\$.*"))
        || !matchesSymbols(parts)
        || !matchesGroups(parts.group(4).split(",", -1))) {
      return null;
    }
    String whole = parts.group(4).replace(",", "");
    String fraction = parts.group(6);
    if (fraction.length() > type.scale() || (whole + fraction).isEmpty()) {
      return null;
    }
    BigDecimal value = new BigDecimal(whole + "." + fraction).setScale(type.scale());
    boolean negative =
        parts.group(1).equals("<") ^ parts.group(2).equals("-") ^ parts.group(7).equals("-");
    return negative ? value.negate() : value;
  }

  /** Digits become # if the value has more than the format, on either side of the point. */
  public String format(BigDecimal value) {
    boolean negative = value.signum() < 0;
    String digits = digits(value.abs());
    int wholeLength = Decimals.integerDigits(type);
    String number =
        currency
            + grouped(digits.substring(0, wholeLength))
            + (hasPoint ? "." : "")
            + digits.substring(wholeLength);
    boolean bracketed = negative && trailingSign.equals("PR");
    number = prefixed((bracketed ? "<" : "") + sign(leadingSign, negative), number);
    // A zero is shown before the point only where no sign takes its place.
    number = number.replace(" .", "0.");
    boolean lonePoint = number.endsWith(".");
    number = lonePoint ? number.substring(0, number.length() - 1) : number;
    if (trailingSign.equals("PR")) {
      number += bracketed ? ">" : "  ";
    } else {
      number = suffixed(number, sign(trailingSign, negative));
    }
    return lonePoint ? number + " " : number;
  }

  private boolean matchesSymbols(Matcher parts) {
    boolean bracketed = !parts.group(1).isEmpty();
    return bracketed == !parts.group(8).isEmpty()
        && (!bracketed || trailingSign.equals("PR"))
        && allows(leadingSign, parts.group(2))
        && allows(trailingSign, parts.group(7))
        && currency.equals(parts.group(3))
        && (hasPoint || parts.group(5).isEmpty());
  }

  private static boolean allows(String element, String sign) {
    return sign.isEmpty() || element.equals("S") || (element.equals("MI") && sign.equals("-"));
  }

  private boolean matchesGroups(String[] given) {
    int skipped = groups.size() - given.length;
    for (int i = 0; i < groups.size(); i++) {
      String group = groups.get(i);
      int length = i < skipped ? 0 : given[i - skipped].length();
      boolean mustBeFull = group.startsWith("0");
      if (length > group.length() || (mustBeFull && length < group.length())) {
        return false;
      }
    }
    return skipped >= 0;
  }

  /** One character for each digit of the format, with spaces for leading zeros. */
  private String digits(BigDecimal magnitude) {
    BigDecimal fitted = Decimals.fitOrNull(magnitude, type);
    if (fitted == null || fitted.compareTo(magnitude) != 0) {
      return "#".repeat(type.precision());
    }
    String significant = fitted.signum() == 0 ? "" : fitted.unscaledValue().toString();
    int shown = Math.max(significant.length(), type.scale());
    return " ".repeat(type.precision() - shown)
        + "0".repeat(shown - significant.length())
        + significant;
  }

  private String grouped(String digits) {
    StringBuilder text = new StringBuilder();
    int start = 0;
    for (String group : groups) {
      if (start > 0) {
        text.append(Character.isDigit(text.charAt(text.length() - 1)) ? ',' : ' ');
      }
      String part = digits.substring(start, start + group.length());
      text.append(group.startsWith("0") ? part.replace(' ', '0') : part);
      start += group.length();
    }
    return text.toString();
  }

  private static String sign(String element, boolean negative) {
    if (element.isEmpty()) {
      return "";
    }
    return negative ? "-" : element.equals("S") ? "+" : " ";
  }

  /** Puts a sign after the padding, next to the number. */
  private static String prefixed(String sign, String number) {
    String visible = number.stripLeading();
    return " ".repeat(number.length() - visible.length()) + sign + visible;
  }

  /** Puts a sign next to the last symbol, which spaces follow if no digit is shown. */
  private static String suffixed(String number, String sign) {
    String visible = number.stripTrailing();
    return visible + sign + " ".repeat(number.length() - visible.length());
  }
}
