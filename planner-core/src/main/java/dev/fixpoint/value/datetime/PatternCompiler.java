package dev.fixpoint.value.datetime;

import dev.fixpoint.diagnostic.SqlException;
import java.text.SimpleDateFormat;
import java.time.chrono.IsoChronology;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Turns Spark's datetime patterns, a restricted form of the JDK's, into the JDK's formatters. */
final class PatternCompiler {
  private static final String WEEK_BASED = "YWwuec";
  private static final String UNSUPPORTED = "ABnNp";
  private static final String FORMATTING_ONLY = "EFqQ";
  private static final String WITH_NARROW_FORM = "GMLEQq";
  private static final int LONGEST_TEXT_FORM = 4;
  private static final int LONGEST_YEAR = 6;

  /** Optional sections nest, and the formatter recurses through them. */
  private static final int LONGEST_PATTERN = 1_000;

  private static final String CHANGED = "INCONSISTENT_BEHAVIOR_CROSS_VERSION";

  private PatternCompiler() {}

  static DateTimeFormatter compile(String pattern, boolean parsing) {
    if (pattern.length() > LONGEST_PATTERN) {
      throw SqlException.limitExceeded(
          "a datetime pattern has at most " + LONGEST_PATTERN + " characters");
    }
    List<String> tokens = tokens(pattern);
    tokens.forEach(token -> refuseWeekBased(token.charAt(0)));
    boolean hasEra = tokens.stream().anyMatch(token -> token.charAt(0) == 'G');
    DateTimeFormatterBuilder builder = new DateTimeFormatterBuilder().parseCaseInsensitive();
    try {
      for (String token : tokens) {
        append(builder, token, parsing, hasEra);
      }
    } catch (IllegalArgumentException e) {
      throw invalid(pattern, e);
    }
    return builder
        .toFormatter(Locale.US)
        .withChronology(IsoChronology.INSTANCE)
        .withResolverStyle(ResolverStyle.STRICT);
  }

  /** Splits a pattern into quoted texts and runs of one character. */
  private static List<String> tokens(String pattern) {
    List<String> tokens = new ArrayList<>();
    int end = 0;
    while (end < pattern.length()) {
      int start = end;
      char first = pattern.charAt(start);
      while (end < pattern.length() && pattern.charAt(end) == first) {
        end = first == '\'' ? afterClosingQuote(pattern, end) : end + 1;
      }
      tokens.add(pattern.substring(start, end));
    }
    return tokens;
  }

  private static int afterClosingQuote(String pattern, int opening) {
    int closing = pattern.indexOf('\'', opening + 1);
    return closing < 0 ? pattern.length() : closing + 1;
  }

  private static void refuseWeekBased(char letter) {
    if (WEEK_BASED.indexOf(letter) >= 0) {
      throw new SqlException(
          CHANGED + ".DATETIME_WEEK_BASED_PATTERN",
          "the week-based pattern letter '" + letter + "' is not supported; use extract");
    }
  }

  private static void append(
      DateTimeFormatterBuilder builder, String token, boolean parsing, boolean hasEra) {
    char letter = token.charAt(0);

    if (UNSUPPORTED.indexOf(letter) >= 0 || (parsing && FORMATTING_ONLY.indexOf(letter) >= 0)) {
      throw new IllegalArgumentException("the letter " + letter + " cannot be used here");
    }
    if ((WITH_NARROW_FORM.indexOf(letter) >= 0 && token.length() > LONGEST_TEXT_FORM)
        || (letter == 'y' && token.length() > LONGEST_YEAR)) {
      throw new IllegalArgumentException("too many letters in " + token);
    }
    if (letter == 'S' && parsing) {
      builder.appendFraction(ChronoField.NANO_OF_SECOND, 1, token.length(), false);
    } else {
      // Without an era, a year is the signed one.
      builder.appendPattern(letter == 'y' && !hasEra ? token.replace('y', 'u') : token);
    }
  }

  /** Spark has a class of its own for patterns that its versions before 3.0 accepted. */
  private static SqlException invalid(String pattern, IllegalArgumentException cause) {
    String errorClass =
        isLegacyPattern(pattern)
            ? CHANGED + ".DATETIME_PATTERN_RECOGNITION"
            : "INVALID_DATETIME_PATTERN";
    return new SqlException(
        errorClass, "'" + pattern + "' is no datetime pattern: " + cause.getMessage());
  }

  private static boolean isLegacyPattern(String pattern) {
    try {
      new SimpleDateFormat("", Locale.US).applyPattern(pattern);
      return true;
    } catch (IllegalArgumentException e) {
      return false;
    }
  }
}
