package dev.fixpoint.optimizer.joingraph;

import dev.fixpoint.expr.Column;
import io.vavr.collection.Array;

/**
 * What must have been joined before some expressions can be evaluated.
 *
 * @param inputs each of these is needed
 * @param columns the columns that are read as they are
 * @param classes of each of these, any one column will do
 */
public record Requirement(long inputs, Array<Column> columns, Array<EqualColumns> classes) {
  public boolean isMetBy(long joined) {
    boolean isMet = (inputs & ~joined) == 0;
    for (int i = 0; isMet && i < classes.size(); i++) {
      isMet = (classes.get(i).inputs() & joined) != 0;
    }
    return isMet;
  }

  /** The inputs that can help to meet it. */
  public long candidates() {
    return classes.foldLeft(inputs, (all, equal) -> all | equal.inputs());
  }
}
