package dev.fixpoint.name;

import io.vavr.collection.Array;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/** Finds what a misspelled word may have meant. */
public final class Misspellings {
  private static final int LETTERS_PER_SLIP = 4;
  private static final int MAX_SLIPS = 3;
  private static final int MAX_WORD_LENGTH = 256;

  private Misspellings() {}

  /** The candidates that are a few slips away from the word, whatever their case, nearest first. */
  public static Array<String> closest(String word, Iterable<String> candidates) {
    String typed = word.toLowerCase(Locale.ROOT);
    int allowed = Math.min((word.length() + 1) / LETTERS_PER_SLIP, MAX_SLIPS);
    Map<Integer, List<String>> byRank = new TreeMap<>();
    for (String candidate : candidates) {
      if (word.length() <= MAX_WORD_LENGTH
          && Math.abs(candidate.length() - word.length()) <= allowed) {
        String meant = candidate.toLowerCase(Locale.ROOT);
        int slips = slips(typed, meant);
        if (slips <= allowed) {
          // Dropping or swapping a letter is likelier than hitting a wrong one.
          boolean hasWrongLetter = typed.chars().anyMatch(letter -> meant.indexOf(letter) < 0);
          int rank = 2 * slips + (hasWrongLetter ? 1 : 0);
          byRank.computeIfAbsent(rank, unused -> new ArrayList<>()).add(candidate);
        }
      }
    }
    return Array.ofAll(byRank.values()).flatMap(equallyNear -> equallyNear);
  }

  /** How many letters must be added, dropped, changed or swapped with their neighbour. */
  private static int slips(String from, String to) {
    int[][] cost = new int[from.length() + 1][to.length() + 1];
    for (int i = 0; i <= from.length(); i++) {
      for (int j = 0; j <= to.length(); j++) {
        cost[i][j] = i == 0 || j == 0 ? i + j : cheapestStep(cost, from, i, to, j);
      }
    }
    return cost[from.length()][to.length()];
  }

  private static int cheapestStep(int[][] cost, String from, int i, String to, int j) {
    int changed = cost[i - 1][j - 1] + (from.charAt(i - 1) == to.charAt(j - 1) ? 0 : 1);
    int cheapest = Math.min(changed, Math.min(cost[i - 1][j], cost[i][j - 1]) + 1);
    boolean swapped =
        i > 1
            && j > 1
            && from.charAt(i - 1) == to.charAt(j - 2)
            && from.charAt(i - 2) == to.charAt(j - 1);
    return swapped ? Math.min(cheapest, cost[i - 2][j - 2] + 1) : cheapest;
  }
}
