package dev.fixpoint.cli.explain;

import java.util.ArrayList;
import java.util.List;

/** Aligns two lists of lines by their longest common subsequence. */
final class LineDiff {
  /** Past this many pairs of lines, they count as replaced rather than being aligned. */
  private static final long MAX_COMPARISONS = 4_000_000;

  /** A line that is kept (a space), removed (-) or added (+), and where each list then stands. */
  record Edit(char sign, int oldIndex, int newIndex) {
    boolean isChange() {
      return sign != ' ';
    }
  }

  private LineDiff() {}

  /** In each run of changes, the removed lines come first. */
  static List<Edit> between(List<String> old, List<String> now) {
    boolean aligns = (long) old.size() * now.size() <= MAX_COMPARISONS;
    int[][] common = aligns ? commonSuffixLengths(old, now) : new int[0][];
    List<Edit> edits = new ArrayList<>();
    int i = 0;
    int j = 0;
    while (i < old.size() || j < now.size()) {
      if (i == old.size()) {
        edits.add(new Edit('+', i, j++));
      } else if (j == now.size()) {
        edits.add(new Edit('-', i++, j));
      } else if (old.get(i).equals(now.get(j))) {
        edits.add(new Edit(' ', i++, j++));
      } else if (!aligns || common[i + 1][j] >= common[i][j + 1]) {
        edits.add(new Edit('-', i++, j));
      } else {
        edits.add(new Edit('+', i, j++));
      }
    }
    return edits;
  }

  /** The length of the longest common subsequence of each pair of suffixes. */
  private static int[][] commonSuffixLengths(List<String> old, List<String> now) {
    int[][] lengths = new int[old.size() + 1][now.size() + 1];
    for (int i = old.size() - 1; i >= 0; i--) {
      for (int j = now.size() - 1; j >= 0; j--) {
        lengths[i][j] =
            old.get(i).equals(now.get(j))
                ? lengths[i + 1][j + 1] + 1
                : Math.max(lengths[i + 1][j], lengths[i][j + 1]);
      }
    }
    return lengths;
  }
}
