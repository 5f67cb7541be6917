package dev.fixpoint.value.text;

import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.tree.support.DeepStack;
import io.vavr.control.Option;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/** A Java regular expression whose searches end in LIMIT_EXCEEDED if they backtrack too much. */
public final class Regex {
  /** Up to so many frames, the JDK's recursive compiler and matcher run on the caller's stack. */
  private static final long FEW_FRAMES = 10_000;

  private static final Pattern REPEATED_GROUP = Pattern.compile("\\)\\s*[*+{#]|\\\\[RX]");

  private final Pattern pattern;

  /** Whether the matcher may go through the whole pattern for each character without returning. */
  private final boolean recurses;

  /** Fails with INVALID_PARAMETER_VALUE. */
  public Regex(String source) {
    try {
      pattern = withStackFor(source.length(), () -> Pattern.compile(source));
    } catch (PatternSyntaxException e) {
      throw new SqlException(
          "INVALID_PARAMETER_VALUE.PATTERN",
          "'" + source + "' is no regular expression: " + e.getDescription());
    }
    recurses = REPEATED_GROUP.matcher(source).find();
  }

  public boolean occursIn(String text) {
    return search(text, Matcher::find);
  }

  /** The position of the first match, from 1; 0 if there is none. */
  public int position(String text) {
    return search(
        text, matcher -> matcher.find() ? text.codePointCount(0, matcher.start()) + 1 : 0);
  }

  public int count(String text) {
    return search(text, matcher -> countOf(matcher));
  }

  /** A group of the first match; null if there is no match. */
  public @Nullable String extract(String text, int group) {
    Option<String> found =
        search(text, matcher -> Option.when(matcher.find(), () -> group(matcher, group)));
    return found.getOrNull();
  }

  public List<String> extractAll(String text, int group) {
    return search(text, matcher -> groups(matcher, group));
  }

  /** Replaces the matches from a position on, which starts at 1. {@code $1} names a group. */
  public String replace(String text, String replacement, int position) {
    if (position > Math.max(Substrings.length(text), 1)) {
      return text;
    }
    int start = text.offsetByCodePoints(0, position - 1);
    return search(text, matcher -> replaced(matcher.region(start, text.length()), replacement));
  }

  /** At most {@code limit} parts if that is positive. An empty pattern parts all characters. */
  public List<String> split(String text, int limit) {
    return search(text, matcher -> parts(matcher, text, limit > 0 ? limit - 1 : Integer.MAX_VALUE));
  }

  private static int countOf(Matcher matcher) {
    int count = 0;
    while (matcher.find()) {
      count++;
    }
    return count;
  }

  private static List<String> groups(Matcher matcher, int group) {
    List<String> groups = new ArrayList<>();
    long length = 0;
    while (matcher.find()) {
      String found = group(matcher, group);
      length += found.length();
      TextLimits.checkLength(length);
      groups.add(found);
    }
    return groups;
  }

  private static String replaced(Matcher matcher, String replacement) {
    long references = replacement.chars().filter(c -> c == '$').count();
    StringBuilder result = new StringBuilder();
    while (matcher.find()) {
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

  private List<String> parts(Matcher matcher, String text, int cuts) {
    boolean byCharacter = pattern.pattern().isEmpty();
    List<String> parts = new ArrayList<>();
    int start = 0;
    while (parts.size() < cuts && matcher.find()) {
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

  private <T> T search(String text, Function<Matcher, T> work) {
    long patternLength = pattern.pattern().length();
    long frames = recurses ? patternLength * (text.length() + 1L) : patternLength + text.length();
    return withStackFor(frames, () -> work.apply(pattern.matcher(new MeteredText(text))));
  }

  /** The caller may be on a deep stack, which a pattern must not be able to fill. */
  private static <T> T withStackFor(long mostFrames, Supplier<T> work) {
    try {
      return mostFrames <= FEW_FRAMES ? work.get() : DeepStack.callConfined(work);
    } catch (StackOverflowError e) {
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
