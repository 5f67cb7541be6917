package dev.fixpoint.value.text;

import dev.fixpoint.diagnostic.SqlException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/** A Java regular expression whose searches end in LIMIT_EXCEEDED if they backtrack too much. */
public final class Regex {
  private final Pattern pattern;

  /** Fails with INVALID_PARAMETER_VALUE. */
  public Regex(String source) {
    try {
      pattern = Pattern.compile(source);
    } catch (PatternSyntaxException e) {
      throw new SqlException(
          "INVALID_PARAMETER_VALUE.PATTERN",
          "'" + source + "' is no regular expression: " + e.getDescription());
    }
  }

  public boolean occursIn(String text) {
    return find(matcher(text));
  }

  /** The position of the first match, from 1; 0 if there is none. */
  public int position(String text) {
    Matcher matcher = matcher(text);
    return find(matcher) ? text.codePointCount(0, matcher.start()) + 1 : 0;
  }

  public int count(String text) {
    Matcher matcher = matcher(text);
    int count = 0;
    while (find(matcher)) {
      count++;
    }
    return count;
  }

  /** A group of the first match; null if there is no match. */
  public @Nullable String extract(String text, int group) {
    Matcher matcher = matcher(text);
    return find(matcher) ? group(matcher, group) : null;
  }

  public List<String> extractAll(String text, int group) {
    Matcher matcher = matcher(text);
    List<String> groups = new ArrayList<>();
    long length = 0;
    while (find(matcher)) {
      String found = group(matcher, group);
      length += found.length();
      TextLimits.checkLength(length);
      groups.add(found);
    }
    return groups;
  }

  /** Replaces the matches from a position on, which starts at 1. {@code $1} names a group. */
  public String replace(String text, String replacement, int position) {
    if (position > Math.max(Substrings.length(text), 1)) {
      return text;
    }
    Matcher matcher = matcher(text).region(text.offsetByCodePoints(0, position - 1), text.length());
    long references = replacement.chars().filter(c -> c == '$').count();
    StringBuilder result = new StringBuilder();
    while (find(matcher)) {
      TextLimits.checkLength(result.length() + references * (matcher.end() - matcher.start()));
      try {
        matcher.appendReplacement(result, replacement);
      } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
        throw new SqlException(
            "INVALID_REGEXP_REPLACE", "'" + replacement + "' is no replacement: " + e.getMessage());
      }
    }
    return matcher.appendTail(result).toString();
  }

  /** At most {@code limit} parts if that is positive. An empty pattern parts all characters. */
  public List<String> split(String text, int limit) {
    int cuts = limit > 0 ? limit - 1 : Integer.MAX_VALUE;
    boolean byCharacter = pattern.pattern().isEmpty();
    Matcher matcher = matcher(text);
    List<String> parts = new ArrayList<>();
    int start = 0;
    while (parts.size() < cuts && find(matcher)) {
      int end = matcher.end();
      if (end > 0 && (!byCharacter || isBetweenCharacters(text, end))) {
        parts.add(text.substring(start, matcher.start()));
        start = end;
      }
    }
    parts.add(text.substring(start));
    return parts;
  }

  private static boolean isBetweenCharacters(String text, int offset) {
    return offset < text.length() && !Character.isLowSurrogate(text.charAt(offset));
  }

  private Matcher matcher(String text) {
    return pattern.matcher(new MeteredText(text));
  }

  private static boolean find(Matcher matcher) {
    try {
      return matcher.find();
    } catch (StackOverflowError e) {
      // The JDK's matcher recurses once for each repetition of a group.
      throw SqlException.limitExceeded("the regular expression repeats a group too often");
    }
  }

  private static String group(Matcher matcher, int group) {
    if (group < 0 || group > matcher.groupCount()) {
      throw new SqlException(
          "INVALID_PARAMETER_VALUE.REGEX_GROUP_INDEX",
          "the groups go from 0 to " + matcher.groupCount() + ", not to " + group);
    }
    String found = matcher.group(group);
    return found == null ? "" : found;
  }

  /** Counts the characters that a matcher reads, which is the only way to stop one. */
  private static final class MeteredText implements CharSequence {
    private final String text;
    private long reads;

    MeteredText(String text) {
      this.text = text;
    }

    @Override
    public char charAt(int index) {
      TextLimits.checkSteps(++reads, text);
      return text.charAt(index);
    }

    @Override
    public int length() {
      return text.length();
    }

    @Override
    public CharSequence subSequence(int start, int end) {
      return text.subSequence(start, end);
    }

    @Override
    public String toString() {
      return text;
    }
  }
}
