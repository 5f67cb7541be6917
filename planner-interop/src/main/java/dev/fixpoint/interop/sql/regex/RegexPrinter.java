package dev.fixpoint.interop.sql.regex;

import io.vavr.collection.Array;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HexFormat;
import java.util.List;

/** Prints a regular expression for an engine, with every set of characters spelled out. */
final class RegexPrinter {
  private static final String WORD = "\\pL\\p{Nd}\\p{Mn}";

  /** What RE2 reads in place of a boundary before a word. A mark counts as what it stands on. */
  private static final String BEFORE_WORD = "(?:^|[^" + WORD + "_]|(?:^|[^" + WORD + "])\\p{Mn}+)";

  private static final String AFTER_WORD = "(?:$|[^" + WORD + "_])";
  private static final int DELETE = 0x7F;
  private static final int LAST_CONTROL = 0x9F;

  private final Flavor flavor;
  private final boolean isTest;
  private final StringBuilder text = new StringBuilder();
  private final List<Integer> groups = new ArrayList<>(List.of(0));
  private final List<Integer> lineEnds = new ArrayList<>();
  private boolean hasOwnBoundary;

  /** A test asks only whether there is a match, so it may match more than Java does. */
  RegexPrinter(Flavor flavor, boolean isTest) {
    this.flavor = flavor;
    this.isTest = isTest;
  }

  EngineRegex print(RegexNode.Group regex) throws RegexReader.Untranslatable {
    branches(regex, true, true);
    return new EngineRegex(
        text.toString(), Array.ofAll(groups), Array.ofAll(lineEnds), hasOwnBoundary);
  }

  private void branches(RegexNode.Group group, boolean isFirst, boolean isLast)
      throws RegexReader.Untranslatable {
    for (int i = 0; i < group.branches().size(); i++) {
      text.append(i == 0 ? "" : "|");
      Array<RegexNode> branch = group.branches().get(i);
      for (int at = 0; at < branch.size(); at++) {
        boolean starts = isFirst && at == 0;
        boolean ends = isLast && at == branch.size() - 1;
        boolean readsNeighbour =
            branch.get(at) == RegexNode.Anchor.WORD_BOUNDARY
                && isTest
                && flavor == Flavor.RE2
                && starts != ends
                && branch.size() > 1
                && isWord(branch.get(starts ? 1 : at - 1));
        if (readsNeighbour) {
          text.append(starts ? BEFORE_WORD : AFTER_WORD);
        } else {
          node(branch.get(at), starts, ends);
        }
      }
    }
  }

  private static boolean isWord(RegexNode node) {
    return !node.canBeEmpty()
        && !node.contains(
            part ->
                part instanceof RegexNode.Characters set
                    && !set.members().stream()
                        .allMatch(each -> each == '_' || Character.isLetterOrDigit(each)));
  }

  private void node(RegexNode node, boolean isFirst, boolean isLast)
      throws RegexReader.Untranslatable {
    if (node instanceof RegexNode.Characters set) {
      characters(set.members());
    } else if (node instanceof RegexNode.Group group) {
      boolean captures = group.number() > 0 && !isTest;
      if (captures) {
        groups.add(nextGroup());
      }
      text.append(captures ? "(" : "(?:");
      branches(group, isFirst, isLast && isTest);
      text.append(')');
    } else if (node instanceof RegexNode.Repeat repeat) {
      node(repeat.body(), false, false);
      text.append(quantifier(repeat)).append(repeat.isLazy() ? "?" : "");
    } else if (node == RegexNode.Anchor.LAST_LINE_END) {
      lastLineEnd(isLast);
    } else if (node == RegexNode.Anchor.WORD_BOUNDARY) {
      hasOwnBoundary = true;
      text.append(flavor == Flavor.RE2 ? "\\b" : "\\y");
    } else {
      text.append(node == RegexNode.Anchor.START ? '^' : '$');
    }
  }

  /** RE2 cannot look ahead, so it reads the line end into a group of its own. */
  private void lastLineEnd(boolean isLast) throws RegexReader.Untranslatable {
    String others = "\\r" + escaped(0x85) + escaped(0x2028) + escaped(0x2029);
    if (flavor == Flavor.POSTGRES) {
      text.append("(?=(?:\\r\\n|(?<!\\r)\\n|[").append(others).append("])?$)");
      return;
    }
    if (!isLast) {
      throw new RegexReader.Untranslatable("`$` elsewhere than at its end");
    }
    lineEnds.add(nextGroup());
    text.append("(\\r\\n|[\\n").append(others).append("])?$");
  }

  private int nextGroup() {
    return groups.size() + lineEnds.size();
  }

  private static String quantifier(RegexNode.Repeat repeat) {
    if (repeat.most() == RegexNode.UNBOUNDED) {
      return repeat.least() == 0 ? "*" : repeat.least() == 1 ? "+" : "{" + repeat.least() + ",}";
    }
    if (repeat.least() == repeat.most()) {
      return "{" + repeat.least() + "}";
    }
    return repeat.most() == 1 ? "?" : "{" + repeat.least() + "," + repeat.most() + "}";
  }

  private void characters(BitSet members) throws RegexReader.Untranslatable {
    boolean isNegated = members.get(Character.MAX_CODE_POINT);
    BitSet listed = (BitSet) members.clone();
    listed.flip(0, isNegated ? Character.MAX_CODE_POINT + 1 : 0);
    listed.clear(Character.MIN_SURROGATE, Character.MAX_SURROGATE + 1);
    if (listed.isEmpty()) {
      if (!isNegated) {
        throw new RegexReader.Untranslatable("a class without characters");
      }
      text.append(flavor == Flavor.RE2 ? "(?s:.)" : ".");
    } else if (listed.cardinality() == 1 && !isNegated) {
      text.append(character(listed.nextSetBit(0), "\\^$.|?*+()[]{}"));
    } else {
      text.append(isNegated ? "[^" : "[");
      int first = listed.nextSetBit(0);
      while (first >= 0) {
        int last = listed.nextClearBit(first) - 1;
        String end = last == first ? "" : (last > first + 1 ? "-" : "") + character(last, "\\^-[]");
        text.append(character(first, "\\^-[]")).append(end);
        first = listed.nextSetBit(last + 1);
      }
      text.append(']');
    }
  }

  private String character(int point, String special) {
    boolean isInvisible =
        point < ' '
            || (point >= DELETE && (point <= LAST_CONTROL || !Character.isLetterOrDigit(point)));
    return isInvisible
        ? escaped(point)
        : (special.indexOf(point) >= 0 ? "\\" : "") + Character.toString(point);
  }

  private String escaped(int point) {
    int named = "\t\n\f\r".indexOf(point);
    if (named >= 0) {
      return "\\" + "tnfr".charAt(named);
    }
    if (flavor == Flavor.RE2) {
      return "\\x{" + Integer.toHexString(point) + "}";
    }
    return Character.isBmpCodePoint(point)
        ? "\\u" + HexFormat.of().toHexDigits((char) point)
        : "\\U" + HexFormat.of().toHexDigits(point);
  }
}
