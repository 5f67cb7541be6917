package dev.fixpoint.facts;

import dev.fixpoint.expr.ColumnSet;
import dev.fixpoint.expr.Expression;
import io.vavr.collection.Array;

/**
 * An engine's node that says what holds of its rows. The optimizer relies on each answer. Facts
 * about its children come from the given {@link PlanFacts}, and the defaults promise nothing.
 */
public interface NodeFacts {
  /** The output columns that are NULL in no row. */
  default ColumnSet notNull(PlanFacts facts) {
    return ColumnSet.EMPTY;
  }

  /** Sets of output columns in which no two rows agree, where NULL agrees with NULL. */
  default Array<ColumnSet> uniqueKeys(PlanFacts facts) {
    return Array.empty();
  }

  default long maxRows(PlanFacts facts) {
    return PlanFacts.UNBOUNDED;
  }

  /** Conditions on the output that are true of each row, such as those that a scan enforces. */
  default Array<Expression> predicates(PlanFacts facts) {
    return Array.empty();
  }
}
