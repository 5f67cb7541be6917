package dev.fixpoint.interop.sql.regex;

import static java.util.Objects.requireNonNull;

import io.vavr.collection.Array;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Decides whether an engine that takes the longest match, as PostgreSQL does, finds the same match
 * and groups as Java, which takes the first that its backtracking comes to. For {@code a|ab} on
 * "ab" they differ; for {@code https?://([^/]+)} they never do.
 */
final class LongestMatch {
  private static final int MOST_STATES = 300;

  /** A state of an automaton. It reads a character, or else leads to others in Java's order. */
  private static final class State {
    private final @Nullable BitSet reads;
    private final List<State> next = new ArrayList<>();

    State(@Nullable BitSet reads) {
      this.reads = reads;
    }
  }

  /** Where two ways of matching one text have got to. Java tries the preferred one first. */
  private record Race(State preferred, State other) {}

  private final State accepting = new State(new BitSet());
  private final List<State> states = new ArrayList<>();

  private LongestMatch() {}

  static boolean agreesWithJava(RegexNode.Group regex) {
    return isRuns(regex)
        || isTrim(regex)
        || (!regex.contains(LongestMatch::isLazy) && new LongestMatch().firstIsLongest(regex));
  }

  /**
   * Whether it is a row of repeated sets, such as {@code (.*)@(.+)}, all greedy or all lazy. Of two
   * matches, the later end of each run gives a match too, so the greediest match is the longest.
   */
  private static boolean isRuns(RegexNode regex) {
    boolean hasChoice =
        regex.contains(
            part ->
                (part instanceof RegexNode.Group group && group.branches().size() > 1)
                    || (part instanceof RegexNode.Repeat repeat
                        && !(repeat.body() instanceof RegexNode.Characters)));
    boolean hasGreedy =
        regex.contains(
            part ->
                part instanceof RegexNode.Repeat repeat
                    && !repeat.isLazy()
                    && repeat.least() != repeat.most());
    return !hasChoice && !(hasGreedy && regex.contains(LongestMatch::isLazy));
  }

  /** Whether it is {@code ^x|x$}, where the first branch, if it matches, takes all that it can. */
  private static boolean isTrim(RegexNode.Group regex) {
    Array<RegexNode> first = regex.branches().head();
    return regex.branches().size() == 2
        && first.startsWith(Array.of(RegexNode.Anchor.START))
        && regex.branches().last().equals(first.tail().append(RegexNode.Anchor.LAST_LINE_END))
        && !regex.contains(LongestMatch::isLazy)
        && isRuns(new RegexNode.Group(0, Array.<Array<RegexNode>>of(first)));
  }

  private static boolean isLazy(RegexNode node) {
    return node instanceof RegexNode.Repeat repeat && repeat.isLazy();
  }

  /** Whether, after any choice, Java's way can end only once the other has failed or ended. */
  private boolean firstIsLongest(RegexNode regex) {
    build(regex, accepting);
    if (states.size() > MOST_STATES) {
      return false;
    }
    Deque<Race> open = new ArrayDeque<>();
    for (State choice : states) {
      List<State> ways = after(choice);
      for (int i = 0; i < ways.size(); i++) {
        for (State later : ways.subList(i + 1, ways.size())) {
          open.add(new Race(ways.get(i), later));
        }
      }
    }
    boolean mayMerge = splitsAlike(regex);
    Set<Race> seen = new HashSet<>();
    while (!open.isEmpty()) {
      Race race = open.pop();
      if (race.preferred() == accepting) {
        return false;
      }
      if (seen.add(race)
          && requireNonNull(race.preferred().reads)
              .intersects(requireNonNull(race.other().reads))) {
        List<State> preferredWays = after(race.preferred());
        for (State other : after(race.other())) {
          if (!(mayMerge && preferredWays.contains(other))) {
            preferredWays.forEach(preferred -> open.add(new Race(preferred, other)));
          }
        }
      }
    }
    return true;
  }

  /**
   * Whether the engine, which makes earlier parts longest, splits a given match into Java's groups:
   * so it does without alternatives, if each group has at most one run of varying length. A way
   * that reaches a state which the preferred one can reach too then drops out of the race, as in
   * {@code (www[.])?([^/]+)}.
   */
  private static boolean splitsAlike(RegexNode regex) {
    return !regex.contains(
            part -> part instanceof RegexNode.Group group && group.branches().size() > 1)
        && regex.parts().forAll(part -> varyingRuns(part) <= 1);
  }

  private static int varyingRuns(RegexNode node) {
    int inside = node.parts().map(LongestMatch::varyingRuns).sum().intValue();
    return node instanceof RegexNode.Repeat repeat
        ? 2 * inside + (repeat.least() == repeat.most() ? 0 : 1)
        : inside;
  }

  /** The states that read the next character, or accept. More than there are shows a repeat. */
  private List<State> after(State state) {
    List<State> found = new ArrayList<>();
    for (State next : state.next) {
      if (found.size() <= MOST_STATES) {
        found.addAll(next.reads == null ? after(next) : List.of(next));
      }
    }
    return found;
  }

  /** Anchors are left out: they only rule some ways out. */
  private State build(RegexNode node, State then) {
    State state = newState(node instanceof RegexNode.Characters set ? set.members() : null);
    if (states.size() > MOST_STATES) {
      return state;
    }
    if (node instanceof RegexNode.Group group) {
      group.branches().forEach(branch -> state.next.add(branch.foldRight(then, this::build)));
    } else if (node instanceof RegexNode.Repeat repeat) {
      state.next.add(repeated(repeat, then));
    } else {
      state.next.add(then);
    }
    return state;
  }

  private State repeated(RegexNode.Repeat repeat, State then) {
    boolean loops = repeat.most() == RegexNode.UNBOUNDED;
    State rest = then;
    for (int i = 0; i < (loops ? 1 : repeat.most() - repeat.least()); i++) {
      State choice = newState(null);
      choice.next.addAll(List.of(build(repeat.body(), loops ? choice : rest), then));
      rest = choice;
    }
    for (int i = 0; i < repeat.least(); i++) {
      rest = build(repeat.body(), rest);
    }
    return rest;
  }

  private State newState(@Nullable BitSet reads) {
    State state = new State(reads);
    states.add(state);
    return state;
  }
}
