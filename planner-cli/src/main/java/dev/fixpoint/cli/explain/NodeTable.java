package dev.fixpoint.cli.explain;

import dev.fixpoint.display.DisplayText;
import dev.fixpoint.limit.Deadline;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.sql.RowNotes;
import dev.fixpoint.tree.support.BoundedText;
import dev.fixpoint.tree.support.DeepStack;
import io.vavr.collection.Array;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;

/** Numbers the nodes of plans, children first. A subtree that plans share is numbered once. */
final class NodeTable {
  /** A node's label in two parts, and the numbers of the nodes below it. */
  record Node(String kind, String detail, Array<Integer> children, Array<Integer> subqueries) {}

  private final List<Node> nodes = new ArrayList<>();
  private final IdentityHashMap<LogicalPlan, Integer> numbers = new IdentityHashMap<>();

  private final Deadline deadline;
  private long characters;
  private RowNotes notes = RowNotes.NONE;

  NodeTable(Deadline deadline) {
    this.deadline = deadline;
  }

  /** Returns the number of the plan's root. */
  int add(LogicalPlan plan) {
    return DeepStack.callFor(plan.height(), () -> number(plan));
  }

  /**
   * Adds a plan with a note on each node. Those nodes are numbered anew, apart from earlier plans'.
   */
  int add(LogicalPlan plan, RowNotes rows) {
    if (rows != notes) {
      notes = rows;
      numbers.clear();
    }
    return add(plan);
  }

  /** The length of all details so far. */
  long characters() {
    return characters;
  }

  List<Node> nodes() {
    return Collections.unmodifiableList(nodes);
  }

  private int number(LogicalPlan plan) {
    Integer known = numbers.get(plan);
    if (known != null) {
      return known;
    }
    String detail =
        DisplayText.onOneLine(
            (plan.label().substring(plan.kind().length()) + notes.textOf(plan)).strip());
    characters += detail.length();
    BoundedText.requireFits(characters);
    deadline.check();
    Array<Integer> children = plan.children().map(this::number);
    Array<Integer> subqueries = plan.subqueries().map(this::number);
    numbers.put(plan, nodes.size());
    nodes.add(new Node(plan.kind(), detail, children, subqueries));
    return nodes.size() - 1;
  }
}
