package dev.fixpoint.rule;

import dev.fixpoint.expr.ColumnSet;

/** An engine's node below which predicates may be pushed, to its first child. */
public interface FilterableNode {
  /**
   * The columns of the first child such that a filter on them gives the same rows below the node as
   * above it, as the partition keys of a window do.
   */
  ColumnSet pushableColumns();
}
