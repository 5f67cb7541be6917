package dev.fixpoint.analyzer.scope;

import dev.fixpoint.expr.ColumnSet;
import io.vavr.collection.Array;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The names after USING: the keys that were merged away, which are hidden, then each key once, then
 * the other columns. It holds only what differs from a plain join's names, so that a chain of such
 * joins takes linear time and space.
 */
public final class MergedNamespace extends Namespace {
  /** A column of each side, and the one that stands for both: one of them, or a new one. */
  public record Key(Entry left, Entry right, Entry merged) {}

  private final Namespace plain;
  private final @Nullable MergedNamespace earlier;
  private final Array<Key> keys;
  private final ColumnSet hidden;
  private final ColumnSet dropped;

  /** By folded name, the keys that no other visible column shares their name with. */
  private final Map<String, Entry> soleKeys = new HashMap<>();

  /** The right side of a semi or anti join is not among the names. */
  public MergedNamespace(Namespace left, Namespace right, boolean showsRight, Array<Key> keys) {
    this.earlier = left instanceof MergedNamespace merged ? merged : null;
    this.keys = keys;
    ColumnSet.Builder hide = ColumnSet.builder();
    ColumnSet.Builder drop = ColumnSet.builder();
    List<Entry> added = new ArrayList<>();
    for (Key key : keys) {
      hide.add(key.left().column()).add(key.right().column());
      if (!key.merged().equals(key.left()) && !key.merged().equals(key.right())) {
        added.add(key.merged());
      }
      List<Entry> namesakes = new ArrayList<>(2);
      NameQuery name = NameQuery.of(Array.of(key.merged().name()), 0, false);
      left.addMatches(name, namesakes);
      if (showsRight) {
        right.addMatches(name, namesakes);
      }
      namesakes.removeIf(entry -> entry.equals(key.left()) || entry.equals(key.right()));
      namesakes.stream().filter(entry -> repeats(entry, key)).forEach(e -> drop.add(e.column()));
      if (namesakes.isEmpty()) {
        soleKeys.put(name.folded(), key.merged());
      }
    }
    Namespace all = earlier == null ? left : earlier.plain;
    all = showsRight ? all.followedBy(right) : all;
    this.plain = added.isEmpty() ? all : all.followedBy(Namespace.of(Array.ofAll(added)));
    ColumnSet mergedAway = hide.build().minus(ColumnSet.of(keys.map(key -> key.merged().column())));
    this.hidden = earlier == null ? mergedAway : earlier.hidden.union(mergedAway);
    this.dropped = earlier == null ? drop.build() : earlier.dropped.union(drop.build());
  }

  /** In {@code (SELECT k, k FROM t) JOIN u USING (k)}, both copies are the key. */
  private static boolean repeats(Entry entry, Key key) {
    return entry.repeated()
        && (key.left().name().equals(entry.name()) || key.right().name().equals(entry.name()));
  }

  @Override
  public boolean isIncomplete() {
    return plain.isIncomplete();
  }

  @Override
  public int width() {
    return plain.width() - dropped.size();
  }

  @Override
  public Array<Entry> inOrder(Set<Entry> some) {
    Array<Entry> amongKeys = keys.map(Key::merged).filter(some::contains);
    return amongKeys.size() == some.size() ? amongKeys : super.inOrder(some);
  }

  @Override
  int height() {
    return plain.height() + 1;
  }

  @Override
  void addEntries(List<Entry> all) {
    List<Entry> unordered = new ArrayList<>(plain.width());
    plain.addEntries(unordered);
    all.addAll(sorted(merged(unordered)));
  }

  @Override
  void addMatches(NameQuery query, List<Entry> found) {
    Entry sole = query.qualifierLength() == 0 ? soleKeys.get(query.folded()) : null;
    if (sole != null && query.matchesName(sole.name())) {
      found.add(sole);
      return;
    }
    List<Entry> candidates = new ArrayList<>(2);
    plain.addMatches(query, candidates);
    List<Entry> matches = merged(candidates);
    matches.removeIf(entry -> !entry.hasBareName() && query.qualifierLength() == 0);
    found.addAll(matches.size() > 1 ? sorted(matches) : matches);
  }

  private List<Entry> merged(List<Entry> entries) {
    entries.removeIf(entry -> dropped.contains(entry.column()));
    entries.replaceAll(entry -> hidden.contains(entry.column()) ? entry.asHidden() : entry);
    return entries;
  }

  /** Hidden keys stand in the order of their joins; of those that show, the latest is first. */
  private List<Entry> sorted(List<Entry> entries) {
    Map<Integer, Integer> ranks = new HashMap<>();
    int shown = 0;
    int age = 0;
    for (MergedNamespace join = this; join != null; join = join.earlier) {
      age++;
      for (Key key : join.keys) {
        for (Entry entry : List.of(key.merged(), key.left(), key.right())) {
          ranks.putIfAbsent(entry.column().id(), hidden.contains(entry.column()) ? -age : shown++);
        }
      }
    }
    entries.sort(
        Comparator.comparingInt(
            entry ->
                ranks.getOrDefault(
                    entry.column().id(), entry.hidden() ? Integer.MIN_VALUE : Integer.MAX_VALUE)));
    return entries;
  }
}
