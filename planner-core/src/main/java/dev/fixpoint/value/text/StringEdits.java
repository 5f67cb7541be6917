package dev.fixpoint.value.text;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Makes a string from another, by adding, removing or replacing characters. */
public final class StringEdits {
  private StringEdits() {}

  public static String repeat(String text, int times) {
    TextLimits.checkLength((long) text.length() * times);
    return text.repeat(Math.max(times, 0));
  }

  public static String join(String separator, List<String> parts) {
    long length = (parts.size() - 1L) * separator.length();
    for (String part : parts) {
      length += part.length();
    }
    TextLimits.checkLength(length);
    return String.join(separator, parts);
  }

  public static String replace(String text, String search, String replacement) {
    return join(replacement, Substrings.fields(text, search));
  }

  public static String reverse(String text) {
    return new StringBuilder(text).reverse().toString();
  }

  /** A text that is longer already is cut to the length. */
  public static String padLeft(String text, int length, String pad) {
    return padding(text, length, pad) + Substrings.left(text, length);
  }

  public static String padRight(String text, int length, String pad) {
    return Substrings.left(text, length) + padding(text, length, pad);
  }

  private static String padding(String text, int length, String pad) {
    int missing = Math.max(length, 0) - Substrings.length(text);
    if (missing <= 0 || pad.isEmpty()) {
      return "";
    }
    int padLength = Substrings.length(pad);
    return repeat(pad, missing / padLength) + Substrings.left(pad, missing % padLength);
  }

  public static String trim(String text, String characters) {
    return trimRight(trimLeft(text, characters), characters);
  }

  public static String trimLeft(String text, String characters) {
    TextLimits.checkPairs(text, characters);
    int start = 0;
    while (start < text.length() && characters.indexOf(text.codePointAt(start)) >= 0) {
      start = text.offsetByCodePoints(start, 1);
    }
    return text.substring(start);
  }

  public static String trimRight(String text, String characters) {
    TextLimits.checkPairs(text, characters);
    int end = text.length();
    while (end > 0 && characters.indexOf(text.codePointBefore(end)) >= 0) {
      end = text.offsetByCodePoints(end, -1);
    }
    return text.substring(0, end);
  }

  /** A character of {@code from} that has no counterpart in {@code to} is removed. */
  public static String translate(String text, String from, String to) {
    int[] sources = from.codePoints().toArray();
    int[] targets = to.codePoints().toArray();
    Map<Integer, Integer> replacements = new HashMap<>();
    for (int i = 0; i < sources.length; i++) {
      replacements.putIfAbsent(sources[i], i < targets.length ? targets[i] : -1);
    }
    int[] result =
        text.codePoints().map(c -> replacements.getOrDefault(c, c)).filter(c -> c >= 0).toArray();
    return new String(result, 0, result.length);
  }

  /** Only a space separates words. */
  public static String capitalizeWords(String text) {
    List<String> words = Substrings.fields(text, " ");
    words.replaceAll(word -> word.isEmpty() ? word : capitalize(word));
    return String.join(" ", words);
  }

  private static String capitalize(String word) {
    int first = word.codePointAt(0);
    // A ligature has no title case of its own: it falls apart into its letters.
    String letters = Character.toString(Character.toTitleCase(first));
    if (Character.toTitleCase(first) == first && Character.isLowerCase(first)) {
      String upper = letters.toUpperCase(Locale.ROOT);
      int second = upper.offsetByCodePoints(0, first == 'ŉ' ? 2 : 1); // That one becomes ʼN.
      letters = upper.substring(0, second) + upper.substring(second).toLowerCase(Locale.ROOT);
    }
    int lengthInLowerCase = Character.toString(first).toLowerCase(Locale.ROOT).length();
    return letters + word.toLowerCase(Locale.ROOT).substring(lengthInLowerCase);
  }

  /** Replaces each character by the one for its kind; where that is null, the character stays. */
  public static String mask(
      String text,
      @Nullable String upper,
      @Nullable String lower,
      @Nullable String digit,
      @Nullable String other) {
    StringBuilder masked = new StringBuilder();
    for (int c : text.codePoints().toArray()) {
      String replacement =
          switch (Character.getType(c)) {
            case Character.UPPERCASE_LETTER -> upper;
            case Character.LOWERCASE_LETTER -> lower;
            case Character.DECIMAL_DIGIT_NUMBER -> digit;
            default -> other;
          };
      masked.appendCodePoint(replacement == null ? c : replacement.codePointAt(0));
    }
    return masked.toString();
  }
}
