package dev.fixpoint.cli.explain;

import dev.fixpoint.display.Style;
import java.util.ArrayList;
import java.util.List;

/** The lines in which two printed plans differ, with a little context. */
final class PlanDiff {
  private static final int CONTEXT = 2;
  private static final String BRANCHES = " │├└─";

  /** Past this many pairs of lines, a stretch is shown as replaced rather than aligned. */
  private static final long MAX_COMPARISONS = 4_000_000;

  private record Line(char sign, String text) {
    boolean isChange() {
      return sign != ' ';
    }
  }

  private final List<String> before;
  private final List<String> after;

  private PlanDiff(String before, String after) {
    this.before = before.lines().toList();
    this.after = after.lines().toList();
  }

  static String between(String before, String after, Style style) {
    return render(new PlanDiff(before, after).align(), style);
  }

  /** A node that only moved to another depth counts as unchanged, unless nothing else changed. */
  private List<Line> align() {
    List<String> oldLabels = before.stream().map(PlanDiff::withoutBranches).toList();
    List<String> newLabels = after.stream().map(PlanDiff::withoutBranches).toList();
    return oldLabels.equals(newLabels) ? alignBy(before, after) : alignBy(oldLabels, newLabels);
  }

  private static String withoutBranches(String line) {
    int start = 0;
    while (start < line.length() && BRANCHES.indexOf(line.charAt(start)) >= 0) {
      start++;
    }
    return line.substring(start);
  }

  private List<Line> alignBy(List<String> old, List<String> now) {
    int shorter = Math.min(old.size(), now.size());
    int head = 0;
    while (head < shorter && old.get(head).equals(now.get(head))) {
      head++;
    }
    int oldEnd = old.size();
    int newEnd = now.size();
    while (Math.min(oldEnd, newEnd) > head && old.get(oldEnd - 1).equals(now.get(newEnd - 1))) {
      oldEnd--;
      newEnd--;
    }
    List<Line> lines = new ArrayList<>();
    add(lines, ' ', after.subList(0, head));
    if ((long) (oldEnd - head) * (newEnd - head) > MAX_COMPARISONS) {
      add(lines, '-', before.subList(head, oldEnd));
      add(lines, '+', after.subList(head, newEnd));
    } else {
      lines.addAll(alignMiddle(old.subList(head, oldEnd), now.subList(head, newEnd), head));
    }
    add(lines, ' ', after.subList(newEnd, after.size()));
    return lines;
  }

  private static void add(List<Line> lines, char sign, List<String> texts) {
    texts.forEach(text -> lines.add(new Line(sign, text)));
  }

  private List<Line> alignMiddle(List<String> old, List<String> now, int offset) {
    int[][] common = commonSuffixLengths(old, now);
    List<Line> lines = new ArrayList<>();
    int i = 0;
    int j = 0;
    while (i < old.size() || j < now.size()) {
      if (i < old.size() && j < now.size() && old.get(i).equals(now.get(j))) {
        i++;
        lines.add(new Line(' ', after.get(offset + j++)));
      } else if (j == now.size() || (i < old.size() && common[i + 1][j] >= common[i][j + 1])) {
        lines.add(new Line('-', before.get(offset + i++)));
      } else {
        lines.add(new Line('+', after.get(offset + j++)));
      }
    }
    return lines;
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

  private static String render(List<Line> lines, Style style) {
    StringBuilder text = new StringBuilder();
    boolean wasShown = true;
    for (int i = 0; i < lines.size(); i++) {
      List<Line> near =
          lines.subList(Math.max(0, i - CONTEXT), Math.min(lines.size(), i + CONTEXT + 1));
      boolean isShown = near.stream().anyMatch(Line::isChange);
      if (isShown) {
        text.append(paint(lines.get(i), style)).append('\n');
      } else if (wasShown) {
        text.append(style.faint("  ...")).append('\n');
      }
      wasShown = isShown;
    }
    return text.toString();
  }

  private static String paint(Line line, Style style) {
    String text = line.sign() + " " + line.text();
    return switch (line.sign()) {
      case '-' -> style.red(text);
      case '+' -> style.green(text);
      default -> text;
    };
  }
}
