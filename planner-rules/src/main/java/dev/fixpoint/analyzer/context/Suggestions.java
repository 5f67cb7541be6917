package dev.fixpoint.analyzer.context;

import dev.fixpoint.catalog.NameIndex;
import io.vavr.collection.Array;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;

/** Ranks the names that a misspelled one may have meant. */
public final class Suggestions {
  private static final int MOST = 3;
  private static final int LONGEST_NAME = 200;

  private Suggestions() {}

  /** The candidates whose names are close to the written one, closest first. */
  public static <T> Array<T> closest(
      String written, Array<T> candidates, Function<T, String> nameOf, Predicate<T> mayReveal) {
    if (written.length() > LONGEST_NAME) {
      return Array.empty();
    }
    String wanted = NameIndex.fold(written);
    int tolerance = 1 + wanted.length() / 3;
    TreeMap<Integer, List<T>> byDistance = new TreeMap<>();
    for (T candidate : candidates) {
      String name = NameIndex.fold(nameOf.apply(candidate));
      int distance =
          Math.abs(name.length() - wanted.length()) > tolerance
              ? tolerance + 1
              : distance(wanted, name);
      boolean isClose =
          distance <= tolerance && distance < Math.max(name.length(), wanted.length());
      if (isClose || (wanted.length() > 2 && name.contains(wanted))) {
        byDistance
            .computeIfAbsent(Math.min(distance, tolerance + 1), key -> new ArrayList<>())
            .add(candidate);
      }
    }
    return Array.ofAll(
        byDistance.values().stream().flatMap(List::stream).filter(mayReveal).limit(MOST));
  }

  /**
   * The insertions, deletions, replacements and swaps of neighbors that turn one into the other.
   */
  private static int distance(String from, String to) {
    int[][] cost = new int[from.length() + 1][to.length() + 1];
    for (int i = 0; i <= from.length(); i++) {
      for (int j = 0; j <= to.length(); j++) {
        if (i == 0 || j == 0) {
          cost[i][j] = i + j;
          continue;
        }
        int replacing = cost[i - 1][j - 1] + (from.charAt(i - 1) == to.charAt(j - 1) ? 0 : 1);
        cost[i][j] = Math.min(replacing, 1 + Math.min(cost[i - 1][j], cost[i][j - 1]));
        if (i > 1
            && j > 1
            && from.charAt(i - 1) == to.charAt(j - 2)
            && from.charAt(i - 2) == to.charAt(j - 1)) {
          cost[i][j] = Math.min(cost[i][j], 1 + cost[i - 2][j - 2]);
        }
      }
    }
    return cost[from.length()][to.length()];
  }
}
