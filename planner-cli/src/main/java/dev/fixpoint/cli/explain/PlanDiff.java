package dev.fixpoint.cli.explain;

import dev.fixpoint.cli.explain.LineDiff.Edit;
import dev.fixpoint.display.DisplayText;
import dev.fixpoint.display.Style;
import dev.fixpoint.limit.Deadline;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.tree.support.BoundedText;
import dev.fixpoint.tree.support.DeepStack;
import io.vavr.collection.Array;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/**
 * Shows how a rule changed a plan: the part that holds the change, with each untouched subtree cut
 * to its first line.
 *
 * <p>Whatever is shown reads as a tree. If nodes only came, the new tree is drawn with those
 * marked, so a node that they pushed deeper is no change; if nodes only went, the old tree. If
 * nodes changed places, each line whose indentation differs is shown in both forms.
 */
final class PlanDiff {
  private static final int CONTEXT = 2;

  private record Line(String branches, String label) {
    String text() {
      return branches + label;
    }
  }

  private final List<Line> before = new ArrayList<>();
  private final List<Line> after = new ArrayList<>();

  private final Deadline deadline;
  private long characters;

  private PlanDiff(LogicalPlan old, LogicalPlan now, Deadline deadline) {
    this.deadline = deadline;
    Set<LogicalPlan> untouched = nodesOf(old);
    untouched.retainAll(nodesOf(now));
    draw(old, "", "", untouched, before);
    draw(now, "", "", untouched, after);
  }

  static String between(LogicalPlan before, LogicalPlan after, Style style, Deadline deadline) {
    return DeepStack.callFor(
        Math.max(before.height(), after.height()),
        () -> aroundChange(before, after, deadline).render(style));
  }

  /** Starts at the parent of the highest node that changed. */
  private static PlanDiff aroundChange(LogicalPlan before, LogicalPlan after, Deadline deadline) {
    LogicalPlan old = before;
    LogicalPlan now = after;
    for (int next = onlyChangeBelow(old, now); next >= 0; ) {
      deadline.check();
      LogicalPlan oldChild = below(old).get(next);
      LogicalPlan newChild = below(now).get(next);
      next = onlyChangeBelow(oldChild, newChild);
      if (next >= 0) {
        old = oldChild;
        now = newChild;
      }
    }
    return new PlanDiff(old, now, deadline);
  }

  /** The position of the one subtree in which two nodes differ, or -1. */
  private static int onlyChangeBelow(LogicalPlan old, LogicalPlan now) {
    Array<LogicalPlan> oldBelow = below(old);
    Array<LogicalPlan> newBelow = below(now);
    if (oldBelow.size() != newBelow.size() || !old.label().equals(now.label())) {
      return -1;
    }
    Array<Integer> changed =
        Array.range(0, oldBelow.size()).filter(i -> oldBelow.get(i) != newBelow.get(i));
    return changed.size() == 1 ? changed.head() : -1;
  }

  private static Array<LogicalPlan> below(LogicalPlan node) {
    return node.subqueries().appendAll(node.children());
  }

  private static Set<LogicalPlan> nodesOf(LogicalPlan plan) {
    Set<LogicalPlan> nodes = Collections.newSetFromMap(new IdentityHashMap<>());
    plan.forEachWithSubqueries(nodes::add);
    return nodes;
  }

  private void draw(
      LogicalPlan node,
      String branches,
      String indent,
      Set<LogicalPlan> untouched,
      List<Line> lines) {
    Array<LogicalPlan> below = below(node);
    boolean isCut = untouched.contains(node) && !below.isEmpty();
    Line line = new Line(branches, DisplayText.onOneLine(node.label()) + (isCut ? " …" : ""));
    characters += branches.length() + line.label().length();
    BoundedText.requireFits(characters);
    deadline.check();
    lines.add(line);
    int subqueries = below.size() - node.children().size();
    for (int i = 0; !isCut && i < below.size(); i++) {
      boolean isLast = i == below.size() - 1;
      String branch = (isLast ? "└─ " : "├─ ") + (i < subqueries ? "subquery: " : "");
      draw(below.get(i), indent + branch, indent + (isLast ? "   " : "│  "), untouched, lines);
    }
  }

  private String render(Style style) {
    List<Edit> edits =
        LineDiff.between(
            before.stream().map(Line::label).toList(), after.stream().map(Line::label).toList());
    boolean grew = hasSurplus(edits, '+');
    boolean shrank = hasSurplus(edits, '-');
    if (grew == shrank) {
      edits =
          LineDiff.between(
              before.stream().map(Line::text).toList(), after.stream().map(Line::text).toList());
    }
    if (edits.stream().noneMatch(Edit::isChange)) {
      return style.faint("  (the plan prints the same)") + "\n";
    }
    StringBuilder text = new StringBuilder();
    boolean wasShown = true;
    for (int i = 0; i < edits.size(); i++) {
      boolean isShown = isNearChange(edits, i);
      if (isShown) {
        text.append(paint(edits.get(i), shrank, style)).append('\n');
      } else if (wasShown) {
        text.append(style.faint("  ⋮")).append('\n');
      }
      wasShown = isShown;
    }
    return text.toString();
  }

  /** Whether some run of changed lines has more with this sign than with the other. */
  private static boolean hasSurplus(List<Edit> edits, char sign) {
    int surplus = 0;
    for (Edit edit : edits) {
      if (edit.isChange()) {
        surplus += edit.sign() == sign ? 1 : -1;
      } else if (surplus > 0) {
        return true;
      } else {
        surplus = 0;
      }
    }
    return surplus > 0;
  }

  private static boolean isNearChange(List<Edit> edits, int index) {
    return edits
        .subList(Math.max(0, index - CONTEXT), Math.min(edits.size(), index + CONTEXT + 1))
        .stream()
        .anyMatch(Edit::isChange);
  }

  private String paint(Edit edit, boolean drawsOldTree, Style style) {
    return switch (edit.sign()) {
      case '-' -> style.red("- " + before.get(edit.oldIndex()).text());
      case '+' -> style.green("+ " + after.get(edit.newIndex()).text());
      default ->
          "  " + (drawsOldTree ? before.get(edit.oldIndex()) : after.get(edit.newIndex())).text();
    };
  }
}
