package dev.fixpoint.unresolved;

import dev.fixpoint.expr.SortOrder;
import io.vavr.collection.Array;

/**
 * ORDER BY, or SORT BY, which promises no order of the whole result. The keys of CLUSTER BY and
 * DISTRIBUTE BY count as those of a SORT BY. A key that is an integer is an {@link
 * UnresolvedOrdinal}.
 *
 * @param items empty for no ordering
 */
public record Ordering(Array<SortOrder> items, boolean global) {
  public static final Ordering NONE = new Ordering(Array.empty(), true);

  /** Whether the only key is the name ALL, which means every column unless one has that name. */
  public boolean isAll() {
    return items.size() == 1
        && items.get(0).key() instanceof UnresolvedAttribute name
        && name.isNamed("all");
  }

  Ordering copy(Slices expressions) {
    return new Ordering(expressions.next(items), global);
  }
}
