package dev.fixpoint.unresolved;

import dev.fixpoint.diagnostic.Span;
import dev.fixpoint.expr.SortOrder;
import dev.fixpoint.tree.TreeNode;

/** A node that knows its place in the text. */
public interface Written {
  Span span();

  /** Where a node was written, or no place for a resolved one. A sort order counts as its key. */
  static Span spanOf(TreeNode<?> node) {
    TreeNode<?> written = node instanceof SortOrder order ? order.key() : node;
    return written instanceof Written known ? known.span() : Span.NONE;
  }
}
