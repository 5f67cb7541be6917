package dev.fixpoint.facts;

import dev.fixpoint.expr.ColumnSet;
import io.vavr.collection.Array;

/**
 * How many rows a plan has, and what tells them apart. A plan has the empty key exactly if it has
 * at most one row.
 */
record Cardinality(long min, long max, Array<ColumnSet> keys) {
  static final Cardinality UNKNOWN = new Cardinality(0, PlanFacts.UNBOUNDED, Array.empty());

  private static final int MAX_KEYS = 8;
  private static final Array<ColumnSet> EMPTY_KEY = Array.of(ColumnSet.EMPTY);

  static Cardinality of(long min, long max, Array<ColumnSet> keys) {
    if (max <= 1 || (!keys.isEmpty() && keys.contains(ColumnSet.EMPTY))) {
      return new Cardinality(min, Math.min(max, 1), EMPTY_KEY);
    }
    return new Cardinality(min, max, keys.size() > 1 ? keys.distinct().take(MAX_KEYS) : keys);
  }

  boolean hasKeyWithin(ColumnSet columns) {
    boolean found = false;
    for (int i = 0; !found && i < keys.size(); i++) {
      found = keys.get(i).isSubsetOf(columns);
    }
    return found;
  }

  static long sum(long first, long second) {
    return first > PlanFacts.UNBOUNDED - second ? PlanFacts.UNBOUNDED : first + second;
  }

  static long product(long first, long second) {
    return second != 0 && first > PlanFacts.UNBOUNDED / second
        ? PlanFacts.UNBOUNDED
        : first * second;
  }
}
