package dev.fixpoint.interop.sql.regex;

import io.vavr.collection.Array;
import java.util.BitSet;
import java.util.function.Predicate;

/** A part of a regular expression. Flags are gone: they show in the sets of characters. */
sealed interface RegexNode {
  int UNBOUNDED = Integer.MAX_VALUE;

  /** One character of a set of code points. */
  record Characters(BitSet members) implements RegexNode {}

  /** A test of a position. Java's {@code $} also holds before a line end that ends the text. */
  enum Anchor implements RegexNode {
    START,
    END,
    LAST_LINE_END,
    WORD_BOUNDARY
  }

  /**
   * Alternatives in parentheses, or the whole expression. The number is 0 if nothing is captured.
   */
  record Group(int number, Array<Array<RegexNode>> branches) implements RegexNode {}

  record Repeat(RegexNode body, int least, int most, boolean isLazy) implements RegexNode {}

  default Array<RegexNode> parts() {
    if (this instanceof Group group) {
      return group.branches().flatMap(branch -> branch);
    }
    return this instanceof Repeat repeat ? Array.of(repeat.body()) : Array.empty();
  }

  default boolean contains(Predicate<RegexNode> test) {
    return test.test(this) || parts().exists(part -> part.contains(test));
  }

  default boolean canBeEmpty() {
    if (this instanceof Group group) {
      return group.branches().exists(branch -> branch.forAll(RegexNode::canBeEmpty));
    }
    return this instanceof Repeat repeat
        ? repeat.least() == 0 || repeat.body().canBeEmpty()
        : this instanceof Anchor;
  }
}
