package dev.fixpoint.interop.sql.dialect;

import dev.fixpoint.interop.sql.spelling.Use;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Splits Spark's datetime patterns into fields and literal text. */
final class DatePatterns {
  private static final Pattern PART =
      Pattern.compile("([A-Za-z])\\1*+|'((?:[^']|'')*+)'|[^\\[\\]{}#']");
  private static final int LONGEST_PATTERN = 1_000;

  /** A run of one pattern letter, such as {@code MMM}, or else text that stands for itself. */
  record Part(String text, boolean isField) {}

  private DatePatterns() {}

  /** The parts of a use's second argument; null if that is not a plain, constant pattern. */
  static @Nullable List<Part> of(Use use) {
    if (!(use.constant(1) instanceof String pattern)
        || pattern.isEmpty()
        || pattern.length() > LONGEST_PATTERN) {
      use.refuse("its pattern is empty or not a constant");
      return null;
    }
    List<Part> parts = new ArrayList<>();
    Matcher part = PART.matcher(pattern);
    for (int at = 0; at < pattern.length(); at = part.end()) {
      if (!part.region(at, pattern.length()).lookingAt()) {
        use.refuse("its pattern has `" + pattern.charAt(at) + "`");
        return null;
      }
      String quoted = part.group(2);
      parts.add(
          new Part(
              quoted == null ? part.group() : quoted.isEmpty() ? "'" : quoted.replace("''", "'"),
              part.group(1) != null));
    }
    return parts;
  }
}
