package dev.fixpoint.name;

import io.vavr.collection.Array;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Finds the positions in a list of names that match a name in any letter case. */
public final class NameIndex {
  private final Map<String, Integer> first;
  private final int[] next;

  public NameIndex(Array<String> names) {
    first = new HashMap<>(2 * names.size());
    next = new int[names.size()];
    for (int i = names.size() - 1; i >= 0; i--) {
      Integer later = first.put(fold(names.get(i)), i);
      next[i] = later == null ? -1 : later;
    }
  }

  /** The form in which names that differ only in letter case are equal. */
  public static String fold(String name) {
    return name.toLowerCase(Locale.ROOT);
  }

  /** The positions of a name, in ascending order. */
  public Array<Integer> positionsOf(String name) {
    int position = first(fold(name));
    if (position < 0) {
      return Array.empty();
    }
    if (next(position) < 0) {
      return Array.of(position);
    }
    List<Integer> positions = new ArrayList<>();
    for (; position >= 0; position = next(position)) {
      positions.add(position);
    }
    return Array.ofAll(positions);
  }

  /** The first position of a {@linkplain #fold folded} name, or -1. */
  public int first(String foldedName) {
    return first.getOrDefault(foldedName, -1);
  }

  /** The next position with the same name, or -1. */
  public int next(int position) {
    return next[position];
  }
}
