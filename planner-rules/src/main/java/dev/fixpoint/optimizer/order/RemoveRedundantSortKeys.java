package dev.fixpoint.optimizer.order;

import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.ColumnSet;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.SortOrder;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Sort;
import dev.fixpoint.rule.NodeRule;
import dev.fixpoint.rule.RuleContext;
import io.vavr.collection.Array;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Removes the keys of a sort that cannot break a tie.
 *
 * <pre>Sort([5, a, a DESC, id, b], x)  →  Sort([a, id], x)  where id is unique</pre>
 *
 * Rows that tie in the keys before also tie in a constant or a repeated key, and after a unique key
 * no two rows tie.
 */
public final class RemoveRedundantSortKeys extends NodeRule<Sort> {
  public RemoveRedundantSortKeys() {
    super(Sort.class);
  }

  @Override
  public LogicalPlan apply(Sort sort, RuleContext context) {
    Array<ColumnSet> uniqueKeys = context.facts().uniqueKeys(sort.child());
    ColumnSet settled = context.facts().constraints(sort.child()).constantColumns();
    Set<Expression> seen = new HashSet<>();
    List<SortOrder> kept = new ArrayList<>();
    for (SortOrder order : sort.keys()) {
      Expression key = order.key();
      boolean isConstant =
          key instanceof Literal || (key instanceof Column column && settled.contains(column));
      if (!isConstant && (!key.isDeterministic() || seen.add(key))) {
        kept.add(order);
        settled = key instanceof Column column ? settled.with(column) : settled;
        if (includesAny(settled, uniqueKeys)) {
          break;
        }
      }
    }
    if (kept.size() == sort.keys().size()) {
      return sort;
    }
    return kept.isEmpty() ? sort.child() : sort.withKeys(Array.ofAll(kept));
  }

  private static boolean includesAny(ColumnSet columns, Array<ColumnSet> keys) {
    return keys.exists(key -> key.isSubsetOf(columns));
  }
}
