package dev.fixpoint.plan.support;

import dev.fixpoint.expr.Alias;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.ColumnIds;
import dev.fixpoint.expr.ColumnSet;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.RecursiveUnion;
import dev.fixpoint.plan.With;
import io.vavr.collection.Array;
import java.util.function.IntConsumer;

/** The ids of the columns and CTEs in a plan. */
public final class PlanIds {
  private PlanIds() {}

  /** Hands out the ids above all that a plan uses. */
  public static ColumnIds after(LogicalPlan plan) {
    int[] used =
        definedIn(plan).union(plan.isResolved() ? plan.outerReferences() : ColumnSet.EMPTY).ids();
    return new ColumnIds(used.length == 0 ? 0 : used[used.length - 1] + 1);
  }

  /** The ids of the columns and CTEs that are defined anywhere in a plan. */
  public static ColumnSet definedIn(LogicalPlan plan) {
    ColumnSet.Builder defined = ColumnSet.builder();
    IntConsumer add = defined::add;
    plan.forEachWithSubqueries(node -> forEachDefinedBy(node, add));
    return defined.build();
  }

  /** Visits the ids of the columns and the CTE that one node defines. */
  public static void forEachDefinedBy(LogicalPlan node, IntConsumer visitor) {
    Array<Column> declared = node.declaredColumns();
    for (int i = 0; i < declared.size(); i++) {
      visitor.accept(declared.get(i).id());
    }
    for (int i = 0; i < node.expressions().size(); i++) {
      if (node.expressions().get(i) instanceof Alias alias) {
        visitor.accept(alias.column().id());
      }
    }
    if (node instanceof With with) {
      visitor.accept(with.id());
    } else if (node instanceof RecursiveUnion union) {
      visitor.accept(union.id());
    }
  }
}
