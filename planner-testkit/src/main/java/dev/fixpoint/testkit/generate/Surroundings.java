package dev.fixpoint.testkit.generate;

import dev.fixpoint.expr.Column;
import io.vavr.collection.Array;

/**
 * What the place where a node will stand allows it.
 *
 * @param outer the columns of the enclosing queries
 * @param ctes the enclosing With nodes' definitions
 * @param subqueryDepth how many subqueries and lateral joins it stands in
 */
record Surroundings(Array<Column> outer, Array<Cte> ctes, int subqueryDepth) {
  static final Surroundings TOP = new Surroundings(Array.empty(), Array.empty(), 0);

  private static final int MAX_SUBQUERY_DEPTH = 2;

  record Cte(int id, String name, Array<Column> columns) {}

  Surroundings inSubquery(Array<Column> visible) {
    return new Surroundings(visible, ctes, subqueryDepth + 1);
  }

  Surroundings with(Cte cte) {
    return new Surroundings(outer, ctes.append(cte), subqueryDepth);
  }

  /** The same place, for an expression that is to hold no subquery and no chance. */
  Surroundings sealed() {
    return new Surroundings(outer, ctes, MAX_SUBQUERY_DEPTH);
  }

  /**
   * SQL does not say how often a subquery is computed, so chance within one has no fixed meaning.
   */
  boolean allowsChance() {
    return subqueryDepth == 0;
  }

  boolean allowsSubquery() {
    return subqueryDepth < MAX_SUBQUERY_DEPTH;
  }
}
