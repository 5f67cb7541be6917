package dev.fixpoint.optimizer.joinorder;

import dev.fixpoint.cost.Estimate;
import org.jspecify.annotations.Nullable;

/**
 * One way to join some inputs: an input itself, a join of two candidates, or a grouping of one.
 *
 * @param inputs the inputs that it has joined
 * @param visible those of them whose columns can still be read; not the right side of a semi join
 * @param isPlain whether it has every row of the join, with nothing grouped or deduplicated
 */
record Candidate(
    Step step,
    long inputs,
    long visible,
    boolean isPlain,
    Estimate estimate,
    double cost,
    @Nullable Candidate left,
    @Nullable Candidate right) {
  enum Step {
    INPUT,
    INNER_JOIN,
    /** An inner join whose right side only filters, because duplicates do not count. */
    FILTERING_JOIN,
    /** The join of a dependent input, which is the right side. */
    DEPENDENT_JOIN,
    GROUP
  }

  double rows() {
    return estimate.rows();
  }
}
