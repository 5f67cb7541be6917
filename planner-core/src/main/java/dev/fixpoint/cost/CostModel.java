package dev.fixpoint.cost;

import dev.fixpoint.plan.JoinType;

/**
 * The cost of each operator, from its estimated rows. The unit is the work of producing one row.
 * The defaults describe a vectorized engine with hash joins that build on the right input; an
 * engine overrides those that differ. Costs must not be negative.
 */
public interface CostModel {
  CostModel DEFAULT = new CostModel() {};

  /** Reading a table, or the stored rows of a shared subplan. */
  default double scan(double rows) {
    return 0.02 * rows;
  }

  /** A join with an equality between its inputs. */
  default double hashJoin(JoinType type, double leftRows, double rightRows, double rows) {
    return rows + 0.02 * leftRows + 0.1 * rightRows;
  }

  /** A join that must look at every pair of rows. */
  default double nestedLoopJoin(JoinType type, double leftRows, double rightRows, double rows) {
    return rows + 0.2 * leftRows * rightRows + 0.1 * rightRows;
  }

  default double aggregate(double inputRows, double groups) {
    return groups + 0.2 * inputRows;
  }

  /** A sort, or the sort that a window needs. */
  default double sort(double rows) {
    return 0.5 * rows;
  }

  /** Storing the rows of a shared subplan. */
  default double materialize(double rows) {
    return 0.2 * rows;
  }
}
