package dev.fixpoint.interop.sql.expansion;

import dev.fixpoint.expr.Call;
import org.jspecify.annotations.Nullable;

/**
 * {@code parse_url} by cutting the text. It covers URLs with a scheme and a plain host, relative
 * ones, and texts with a character that no URL has. On any other text the engine fails.
 */
final class UrlParts {
  private static final String CHARACTER = "(?:[-A-Za-z0-9_.!~*'();@&=+$,/#]|%[0-9A-Fa-f]{2})";
  private static final String LABEL = "(?:[-A-Za-z0-9]*[A-Za-z0-9])?";
  private static final String OCTET = "(?:25[0-5]|2[0-4][0-9]|1?[0-9]?[0-9])";
  private static final String HOST =
      "(?:(?:[A-Za-z0-9]"
          + LABEL
          + "[.])*[A-Za-z]"
          + LABEL
          + "|(?:"
          + OCTET
          + "[.]){3}"
          + OCTET
          + ")";
  private static final String COVERED =
      "^(?:[A-Za-z][-A-Za-z0-9+.]*://"
          + HOST
          + "(?::[0-9]{1,5})?(?:/"
          + with(":")
          + "*)?|"
          + with("")
          + "*)(?:[?]"
          + with(":?")
          + "*)?(?:#"
          + with(":?")
          + "*)?\\z";
  private static final String NEVER_IN_URL = "[\\x00-\\x20\"<>\\\\^`{|}]";
  private static final String BEFORE_FRAGMENT = "split_part(a0, '#', 1)";
  private static final String BEFORE_QUERY = "split_part(" + BEFORE_FRAGMENT + ", '?', 1)";
  private static final String QUERY = after(BEFORE_FRAGMENT, "'?'");

  private UrlParts() {}

  private static String with(String moreCharacters) {
    return CHARACTER.replace("#", moreCharacters);
  }

  private static String after(String text, String mark) {
    return "CASE WHEN contains(%1$s, %2$s) THEN substr(%1$s, instr(%1$s, %2$s) + length(%2$s)) END"
        .formatted(text, mark);
  }

  static @Nullable String definition(Call call) {
    String part =
        call.arguments().size() == 2 ? part(Definitions.constant(call, 1)) : parameter(call);
    return part == null
        ? null
        : """
        CASE WHEN a0 IS NULL THEN NULL WHEN a0 RLIKE %s AND NOT startswith(a0, '//') THEN %s WHEN a0 RLIKE %s THEN %s
        ELSE raise_error(concat('UNSUPPORTED_FEATURE: taking this URL apart: ', a0)) END"""
            .formatted(
                Definitions.quoted(COVERED),
                part,
                Definitions.quoted(NEVER_IN_URL),
                call.isBuiltin("try_parse_url")
                    ? "NULL"
                    : "raise_error(concat('INVALID_URL: ', a0))");
  }

  private static @Nullable String part(String name) {
    String authority = "nullif(split_part(split_part(" + BEFORE_QUERY + ", '://', 2), '/', 1), '')";
    String path = "regexp_replace(" + BEFORE_QUERY + ", '^[^:/]+://[^/]*', '')";
    return switch (name) {
      case "PROTOCOL" ->
          "CASE WHEN contains(" + BEFORE_QUERY + ", ':') THEN split_part(a0, ':', 1) END";
      case "AUTHORITY" -> authority;
      case "HOST" -> "split_part(" + authority + ", ':', 1)";
      case "PATH" -> path;
      case "QUERY" -> QUERY;
      case "FILE" -> "concat(" + path + ", coalesce(concat('?', " + QUERY + "), ''))";
      case "REF" -> after("a0", "'#'");
      default -> null;
    };
  }

  /** Spark reads the key as a regular expression, so only a plain word is covered. */
  private static @Nullable String parameter(Call call) {
    String key = Definitions.constant(call, 2);
    return Definitions.constant(call, 1).equals("QUERY") && key.matches("[-\\w]+")
        ? "split_part(" + after("concat('&', " + QUERY + ")", "'&" + key + "='") + ", '&', 1)"
        : null;
  }
}
