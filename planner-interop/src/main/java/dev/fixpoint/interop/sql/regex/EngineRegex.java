package dev.fixpoint.interop.sql.regex;

import io.vavr.collection.Array;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A Java regular expression as an engine writes it.
 *
 * @param groups the engine's number for each of Java's groups, from 0
 * @param lineEnds groups that hold a line end which Java's match would not include
 * @param hasOwnBoundary whether it relies on the engine's idea of a word, which is Java's only for
 *     some texts
 */
public record EngineRegex(
    String text, Array<Integer> groups, Array<Integer> lineEnds, boolean hasOwnBoundary) {
  /** What a search uses of its matches. */
  public enum Need {
    EXISTENCE,
    FIRST_MATCH,
    ALL_MATCHES
  }

  private static final int LONGEST_PATTERN = 2_000;
  private static final int MOST_GROUPS = 200;
  private static final int LAST_NAMED_GROUP = 9;
  private static final String LINE_ENDS = "\r\n\u0085\u2028\u2029";

  /** Null if the engine could find something else than Java; the reason is then told. */
  public static @Nullable EngineRegex of(
      String source, Flavor flavor, Need need, Consumer<String> reason) {
    try {
      if (source.length() > LONGEST_PATTERN
          || source.chars().filter(each -> each == '(').count() > MOST_GROUPS) {
        throw new RegexReader.Untranslatable(
            "more than " + LONGEST_PATTERN + " characters or " + MOST_GROUPS + " groups");
      }
      if (!RegexReader.isValid(source)) {
        throw new RegexReader.Untranslatable("a syntax error");
      }
      RegexNode.Group regex = RegexReader.read(source);
      if (need != Need.EXISTENCE) {
        requireSameMatches(regex, flavor, need);
      }
      return new RegexPrinter(flavor, need == Need.EXISTENCE).print(regex);
    } catch (RegexReader.Untranslatable construct) {
      reason.accept("its pattern has " + construct.getMessage());
      return null;
    }
  }

  private static void requireSameMatches(RegexNode.Group regex, Flavor flavor, Need need)
      throws RegexReader.Untranslatable {
    if (flavor == Flavor.POSTGRES && !LongestMatch.agreesWithJava(regex)) {
      throw new RegexReader.Untranslatable(
          "a choice that the engine, which takes the longest match, would make otherwise");
    }
    if (regex.contains(
        part ->
            part instanceof RegexNode.Repeat repeat
                && repeat.most() > 1
                && repeat.body().parts().exists(inner -> inner.contains(EngineRegex::captures)))) {
      throw new RegexReader.Untranslatable("a group inside a repeated group");
    }
    Array<Array<RegexNode>> unanchored =
        regex.branches().reject(branch -> branch.startsWith(Array.of(RegexNode.Anchor.START)));
    if (need == Need.ALL_MATCHES && regex.canBeEmpty() && !unanchored.isEmpty()) {
      throw new RegexReader.Untranslatable(
          "an empty match, over which engines step in different ways");
    }
    Array<Array<RegexNode>> ending =
        regex
            .branches()
            .filter(branch -> branch.lastOption().contains(RegexNode.Anchor.LAST_LINE_END));
    if (need == Need.ALL_MATCHES
        && flavor == Flavor.RE2
        && !ending.isEmpty()
        && unanchored.exists(
            branch ->
                mayMatchLineEnd(branch)
                    && !(ending.forAll(branch::equals) && endsInGreedyRun(branch)))) {
      throw new RegexReader.Untranslatable("both `$` and a match for the line end after it");
    }
  }

  private static boolean captures(RegexNode node) {
    return node instanceof RegexNode.Group group && group.number() > 0;
  }

  private static boolean mayMatchLineEnd(Array<RegexNode> branch) {
    return branch.forAll(
        part ->
            part.canBeEmpty()
                || part.contains(
                    each ->
                        each instanceof RegexNode.Characters set
                            && LINE_ENDS.chars().anyMatch(set.members()::get)));
  }

  /** Such a run takes a line end itself, and so leaves nothing for another match. */
  private static boolean endsInGreedyRun(Array<RegexNode> branch) {
    return branch.size() == 2
        && branch.head() instanceof RegexNode.Repeat run
        && run.body() instanceof RegexNode.Characters
        && run.most() == RegexNode.UNBOUNDED
        && !run.isLazy();
  }

  /** The engine's number for a group; null if there is none that holds just what Java's does. */
  public @Nullable Integer group(int number) {
    boolean exists = number >= (lineEnds.isEmpty() ? 0 : 1) && number < groups.size();
    return exists && groups.get(number) <= LAST_NAMED_GROUP ? groups.get(number) : null;
  }

  /**
   * Java's replacement text as the engine writes it; null if it is invalid or has no equivalent.
   */
  public @Nullable String replacement(String source, Flavor flavor) {
    StringBuilder result = new StringBuilder();
    Matcher part = Pattern.compile("\\\\(.)|\\$(\\d)|([^\\\\$])", Pattern.DOTALL).matcher(source);
    for (int at = 0; at < source.length(); at = part.end()) {
      if (!part.region(at, source.length()).lookingAt()) {
        return null;
      }
      if (part.group(2) == null) {
        result.append(part.group(part.group(1) == null ? 3 : 1).replace("\\", "\\\\"));
        continue;
      }
      int number = Integer.parseInt(part.group(2));
      Integer group = group(number);
      // Java reads a further digit as part of the number, if there is such a group.
      boolean mayGoOn =
          number * 10 < groups.size() && source.substring(part.end()).matches("(?s)\\d.*");
      if (group == null || mayGoOn) {
        return null;
      }
      result.append(group == 0 && flavor == Flavor.POSTGRES ? "\\&" : "\\" + group);
    }
    return lineEnds.exists(group -> group > LAST_NAMED_GROUP)
        ? null
        : result + lineEnds.map(group -> "\\" + group).mkString();
  }
}
