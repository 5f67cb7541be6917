package dev.fixpoint.analyzer.scope;

import dev.fixpoint.expr.Column;
import dev.fixpoint.limit.DeepStack;
import java.util.List;

/** Two namespaces side by side. Nothing is copied, so a chain of joins takes linear space. */
final class JoinedNamespace extends Namespace {
  private final Namespace left;
  private final Namespace right;
  private final boolean incomplete;
  private final int width;
  private final int height;

  JoinedNamespace(Namespace left, Namespace right) {
    this.left = left;
    this.right = right;
    this.incomplete = left.isIncomplete() || right.isIncomplete();
    this.width = left.width() + right.width();
    this.height = 1 + Math.max(heightOf(left), heightOf(right));
  }

  @Override
  public boolean isIncomplete() {
    return incomplete;
  }

  @Override
  public boolean isIncompleteAround(Column column) {
    return incomplete && (left.isIncompleteAround(column) || right.isIncompleteAround(column));
  }

  @Override
  public int width() {
    return width;
  }

  @Override
  void addEntries(List<Entry> all) {
    if (DeepStack.isNeededFor(height)) {
      DeepStack.run(() -> addEntries(all));
    } else {
      left.addEntries(all);
      right.addEntries(all);
    }
  }

  @Override
  void addMatches(NameQuery query, List<Entry> found) {
    left.addMatches(query, found);
    right.addMatches(query, found);
  }

  private static int heightOf(Namespace namespace) {
    return namespace instanceof JoinedNamespace joined ? joined.height : 0;
  }
}
