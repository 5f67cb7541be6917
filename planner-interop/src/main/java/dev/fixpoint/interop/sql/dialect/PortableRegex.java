package dev.fixpoint.interop.sql.dialect;

import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/**
 * Translates the Java regular expressions that other engines can match alike: characters, classes,
 * groups, alternatives and repetition. What differs among them, such as the dot, is spelled out.
 */
final class PortableRegex {
  private static final String LINE_ENDS = "\\n\\r\u0085\u2028\u2029";
  private static final Map<Character, String> CLASSES =
      Map.of('d', "0-9", 'w', "a-zA-Z0-9_", 's', " \\t\\n\\v\\f\\r");
  private static final Pattern REPETITION =
      Pattern.compile("([*+?]|\\{\\d{1,2}(,\\d{0,2})?})\\??(?![*+?{])");

  private final String source;
  private final StringBuilder result = new StringBuilder();
  private int at;

  private PortableRegex(String source) {
    this.source = source;
  }

  /** For a search that asks only whether there is a match; null if there is no translation. */
  static @Nullable String forTest(@Nullable Object pattern) {
    if (!(pattern instanceof String source) || compiled(source) == null) {
      return null;
    }
    // Java's $ also matches before a line end that ends the text.
    boolean isAnchored = source.endsWith("$") && !source.endsWith("\\$");
    String body =
        new PortableRegex(isAnchored ? source.substring(0, source.length() - 1) : source)
            .translate();
    return isAnchored ? Fields.concat(body, "(?:\\r\\n|[", LINE_ENDS, "])?$") : body;
  }

  /** For a search that uses what it matches. Engines step over an empty match in different ways. */
  static @Nullable String forExtraction(@Nullable Object pattern) {
    if (!(pattern instanceof String source) || source.matches("(?s).*\\)[*+{].*")) {
      return null;
    }
    Pattern compiled = compiled(source);
    return compiled == null || compiled.matcher("").find()
        ? null
        : new PortableRegex(source).translate();
  }

  /**
   * For an engine that takes the longest match: a pattern with no choice but its last repetition.
   */
  static @Nullable String forLongestMatch(@Nullable Object pattern) {
    if (!(pattern instanceof String source)) {
      return null;
    }
    String operators = source.replaceAll("(?s)\\\\.", "_").replaceAll("\\[[^]]*]", "_");
    return operators.matches("[^|(*+?{]*\\+?") ? forExtraction(source) : null;
  }

  static int groupsOf(String pattern) {
    return Pattern.compile(pattern).matcher("").groupCount();
  }

  private static @Nullable Pattern compiled(String source) {
    try {
      return Pattern.compile(source);
    } catch (PatternSyntaxException e) {
      return null;
    }
  }

  private @Nullable String translate() {
    while (at < source.length()) {
      if (!step()) {
        return null;
      }
    }
    return result.toString();
  }

  private boolean step() {
    Matcher repetition = REPETITION.matcher(source).region(at, source.length());
    if (repetition.lookingAt()) {
      return at > 0 && "(|^".indexOf(source.charAt(at - 1)) < 0 && copy(repetition.end() - at);
    }
    return switch (source.charAt(at)) {
      case '\\' -> escape(false);
      case '[' -> characterClass();
      case '.' -> replace(1, "[^" + LINE_ENDS + "]");
      case '(' -> source.startsWith("(?:", at) ? copy(3) : copy(1);
      case '$', '*', '+', '?', '{' -> false;
      default -> copy(1);
    };
  }

  private boolean characterClass() {
    copy(source.startsWith("[^", at) ? 2 : 1);
    int start = at;
    while (at < source.length() && source.charAt(at) != ']') {
      char next = source.charAt(at);
      if (next == '[' || source.startsWith("&&", at) || !(next == '\\' ? escape(true) : copy(1))) {
        return false;
      }
    }
    return at > start && at < source.length() && copy(1);
  }

  private boolean escape(boolean inClass) {
    char next = at + 1 < source.length() ? source.charAt(at + 1) : '0';
    String members = CLASSES.get(Character.toLowerCase(next));
    if (members == null) {
      return ("nrtf".indexOf(next) >= 0 || (next <= '~' && !Character.isLetterOrDigit(next)))
          && copy(2);
    }
    boolean isNegated = Character.isUpperCase(next);
    if (inClass) {
      return !isNegated && !source.startsWith("-", at + 2) && replace(2, members);
    }
    return replace(2, (isNegated ? "[^" : "[") + members + "]");
  }

  private boolean copy(int length) {
    return replace(length, source.substring(at, at + length));
  }

  private boolean replace(int length, String text) {
    at += length;
    result.append(text);
    return true;
  }
}
