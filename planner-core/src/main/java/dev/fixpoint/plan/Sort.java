package dev.fixpoint.plan;

import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.SortOrder;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.tree.support.Trees;
import io.vavr.collection.Array;

/**
 * Orders rows. The order lasts through Project, Filter, Limit, Generate, SubqueryAlias and With.
 */
public final class Sort extends UnaryPlan {
  public Sort(Array<SortOrder> keys, LogicalPlan child) {
    super(Trait.SORT, child, keys);
  }

  public Array<SortOrder> keys() {
    return Trees.narrow(expressions());
  }

  @Override
  LogicalPlan copy(LogicalPlan child, Array<Expression> expressions) {
    return new Sort(Trees.narrow(expressions), child);
  }

  @Override
  protected Object details() {
    return detailsOf();
  }
}
