package dev.fixpoint.optimizer.subquery;

import static java.util.Objects.requireNonNull;

import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.ColumnSet;
import dev.fixpoint.plan.Barrier;
import dev.fixpoint.plan.CteRef;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.RecursiveRef;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.tree.TraitSet;
import io.vavr.collection.Array;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;

/** Tells which parts of a correlated plan must be computed for each member of a domain. */
final class Dependence {
  private static final TraitSet READS_CTE = TraitSet.of(Trait.CTE_REF, Trait.RECURSIVE_REF);

  private final ColumnSet correlation;
  private final boolean exact;
  private final Map<Integer, Array<Column>> keysOfCtes = new HashMap<>();
  private final IdentityHashMap<LogicalPlan, Boolean> readers = new IdentityHashMap<>();

  /** If exact, what can fail counts as dependent too, so that it meets no rows without a member. */
  Dependence(ColumnSet correlation, boolean exact) {
    this.correlation = correlation;
    this.exact = exact;
  }

  boolean holdsFor(LogicalPlan plan) {
    return isCorrelated(plan)
        || (exact
            && !(plan instanceof Barrier)
            && plan.canFail()
            && plan.isDeterministic()
            && !plan.contains(Trait.FOREIGN));
  }

  /** Whether a plan reads the outer row, be it through a correlated CTE. */
  boolean isCorrelated(LogicalPlan plan) {
    return plan.outerReferences().intersects(correlation) || readsDependentCte(plan);
  }

  boolean readsValues(LogicalPlan node) {
    return node.references().intersects(correlation);
  }

  /** Notes that a CTE, recursive or not, now gives these keys after its own columns. */
  void addCte(int id, Array<Column> keys) {
    keysOfCtes.put(id, keys);
    readers.clear();
  }

  Array<Column> keysOfCte(int id) {
    return requireNonNull(keysOfCtes.get(id));
  }

  private boolean readsDependentCte(LogicalPlan plan) {
    if (keysOfCtes.isEmpty() || !plan.containsAny(READS_CTE)) {
      return false;
    }
    if (plan instanceof CteRef ref) {
      return keysOfCtes.containsKey(ref.cteId());
    }
    if (plan instanceof RecursiveRef ref) {
      return keysOfCtes.containsKey(ref.unionId());
    }
    Boolean known = readers.get(plan);
    if (known == null) {
      known =
          plan.children().exists(this::readsDependentCte)
              || plan.subqueries().exists(this::readsDependentCte);
      readers.put(plan, known);
    }
    return known;
  }
}
