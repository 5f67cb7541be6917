package dev.fixpoint.interop.sql.regex;

import io.vavr.collection.Array;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Reads the structure of a valid Java regular expression. Java itself says which characters each
 * class, escape or letter stands for under the flags in force.
 */
final class RegexReader {
  /** The expression has a construct that the engines lack. The message names it. */
  static final class Untranslatable extends Exception {
    private static final long serialVersionUID = 1;

    Untranslatable(String construct) {
      super(construct, null, false, false);
    }
  }

  private static final int MOST_REPETITIONS = 255;
  private static final int LAST_LATIN_1 = 0xFF;
  private static final Pattern REPETITION =
      Pattern.compile("(?:[*+?]|\\{(\\d+)(,(\\d*))?})([?+]?)");
  private static final Pattern FLAGS = Pattern.compile("\\(\\?([isu]*)(?:-([isu]*))?([:)])");
  private static final Pattern NAME = Pattern.compile("\\(\\?<[A-Za-z]\\w*>");
  private static final Pattern ESCAPED_CHARACTERS =
      Pattern.compile(
          "\\\\(?:[pPx]\\{[^}]*}|[pP].|x..|u(?![dD][89a-fA-F])....|0[0-3]?[0-7]{1,2}|[dDsSwWhHvVtnrfae]|[^A-Za-z0-9])",
          Pattern.DOTALL);

  /** What can stand for characters beyond Latin-1 without showing them. */
  private static final Pattern HIDES_CHARACTERS = Pattern.compile("\\\\[pPhHxu]");

  private final String source;
  private final Map<String, RegexNode> known = new HashMap<>();
  private String flags = "";
  private int groups;
  private int at;

  private RegexReader(String source) {
    this.source = source;
  }

  static RegexNode.Group read(String source) throws Untranslatable {
    return new RegexReader(source).alternatives(0);
  }

  private RegexNode.Group alternatives(int number) throws Untranslatable {
    List<Array<RegexNode>> branches = new ArrayList<>();
    do {
      List<RegexNode> parts = new ArrayList<>();
      while (at < source.length() && "|)".indexOf(source.charAt(at)) < 0) {
        Matcher setting = lookingAt(FLAGS);
        if (setting != null && setting.group(3).equals(")")) {
          apply(setting);
        } else {
          parts.add(repeated(atom()));
        }
      }
      branches.add(Array.ofAll(parts));
    } while (accept("|"));
    return new RegexNode.Group(number, Array.ofAll(branches));
  }

  private void apply(Matcher setting) {
    flags += setting.group(1);
    for (char cleared : Objects.toString(setting.group(2), "").toCharArray()) {
      flags = flags.replace(String.valueOf(cleared), "");
    }
    at = setting.end();
  }

  private RegexNode repeated(RegexNode body) throws Untranslatable {
    Matcher repetition = lookingAt(REPETITION);
    if (repetition == null) {
      return body;
    }
    at = repetition.end();
    char sign = repetition.group().charAt(0);
    int least = sign == '{' ? Integer.parseInt(repetition.group(1)) : sign == '+' ? 1 : 0;
    int most = sign == '?' ? 1 : RegexNode.UNBOUNDED;
    if (sign == '{' && !"".equals(repetition.group(3))) {
      most = repetition.group(2) == null ? least : Integer.parseInt(repetition.group(3));
    }
    if (repetition.group(4).equals("+")) {
      throw new Untranslatable("a possessive quantifier");
    }
    if ((most == RegexNode.UNBOUNDED ? least : most) > MOST_REPETITIONS) {
      throw new Untranslatable("a count above " + MOST_REPETITIONS);
    }
    if (body instanceof RegexNode.Anchor || (most > 1 && body.canBeEmpty())) {
      throw new Untranslatable("a repetition of something that can be empty");
    }
    return new RegexNode.Repeat(body, least, most, least != most && !repetition.group(4).isEmpty());
  }

  private RegexNode atom() throws Untranslatable {
    if (source.charAt(at) == '(') {
      return group();
    } else if (accept("^") || accept("\\A")) {
      return RegexNode.Anchor.START;
    } else if (accept("$") || accept("\\Z")) {
      return RegexNode.Anchor.LAST_LINE_END;
    } else if (accept("\\z")) {
      return RegexNode.Anchor.END;
    } else if (accept("\\b")) {
      return RegexNode.Anchor.WORD_BOUNDARY;
    }
    int start = at;
    at = endOfCharacters();
    return known.computeIfAbsent(
        "(?" + flags + ":" + source.substring(start, at) + ")", this::membersOf);
  }

  private RegexNode group() throws Untranslatable {
    String outside = flags;
    Matcher setting = lookingAt(FLAGS);
    Matcher name = lookingAt(NAME);
    if (setting != null) {
      apply(setting);
    } else if (name == null && source.startsWith("(?", at)) {
      throw new Untranslatable("a lookaround, an atomic group or a flag other than i, s and u");
    } else {
      at = name == null ? at + 1 : name.end();
    }
    RegexNode group = alternatives(setting == null ? ++groups : 0);
    at++;
    flags = outside;
    return group;
  }

  private int endOfCharacters() throws Untranslatable {
    char first = source.charAt(at);
    if (first == '[') {
      int end = source.indexOf(']', at) + 1;
      while (end > 0 && !isValid(source.substring(at, end))) {
        end = source.indexOf(']', end) + 1;
      }
      if (end > 0) {
        return end;
      }
    }
    Matcher escape = lookingAt(ESCAPED_CHARACTERS);
    if (escape == null && "\\[{*+?".indexOf(first) >= 0) {
      throw new Untranslatable("`" + source.substring(at, Math.min(at + 2, source.length())) + "`");
    }
    return escape == null ? source.offsetByCodePoints(at, 1) : escape.end();
  }

  /** Membership can change only at a character that the text shows, so only those are tried. */
  private RegexNode membersOf(String atom) {
    IntStream changes =
        HIDES_CHARACTERS.matcher(atom).find() || flags.contains("u")
            ? IntStream.rangeClosed(0, Character.MAX_CODE_POINT)
            : IntStream.concat(
                IntStream.rangeClosed(0, LAST_LATIN_1 + 1),
                (atom + "\u2028\u2029").codePoints().flatMap(each -> IntStream.of(each, each + 1)));
    int[] starts = changes.filter(Character::isValidCodePoint).sorted().toArray();
    Matcher matcher = Pattern.compile(atom).matcher("");
    BitSet members = new BitSet();
    for (int i = 0; i < starts.length; i++) {
      if (matcher.reset(Character.toString(starts[i])).matches()) {
        members.set(
            starts[i], i + 1 < starts.length ? starts[i + 1] : Character.MAX_CODE_POINT + 1);
      }
    }
    return new RegexNode.Characters(members);
  }

  static boolean isValid(String regex) {
    try {
      var unused = Pattern.compile(regex);
      return true;
    } catch (PatternSyntaxException invalid) {
      return false;
    }
  }

  private @Nullable Matcher lookingAt(Pattern pattern) {
    Matcher matcher = pattern.matcher(source).region(at, source.length());
    return matcher.lookingAt() ? matcher : null;
  }

  private boolean accept(String text) {
    boolean isNext = source.startsWith(text, at);
    at += isNext ? text.length() : 0;
    return isNext;
  }
}
