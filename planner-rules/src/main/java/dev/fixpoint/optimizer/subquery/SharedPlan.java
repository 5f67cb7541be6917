package dev.fixpoint.optimizer.subquery;

import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.ColumnIds;
import dev.fixpoint.plan.CteRef;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Substitution;
import dev.fixpoint.plan.With;
import io.vavr.collection.Array;
import org.jspecify.annotations.Nullable;

/** A plan as a CTE, so that several uses see the same rows even if computing it twice would not. */
final class SharedPlan {
  private final CteRef original;
  private final @Nullable LogicalPlan definition;

  private SharedPlan(CteRef original, @Nullable LogicalPlan definition) {
    this.original = original;
    this.definition = definition;
  }

  static SharedPlan of(LogicalPlan plan, ColumnIds ids) {
    if (plan instanceof CteRef ref) {
      return new SharedPlan(ref, null);
    }
    LogicalPlan copy = OutputRenaming.of(plan, ids);
    return new SharedPlan(new CteRef(ids.nextId(), "outer", plan.output(), copy.output()), copy);
  }

  /** The use that takes the plan's place, with its columns. */
  CteRef original() {
    return original;
  }

  /** Another use, with new columns for the given ones of the plan. */
  CteRef read(Array<Column> columns, ColumnIds ids) {
    Substitution sources = Substitution.of(original.output(), original.sources());
    return new CteRef(
        original.cteId(),
        original.name(),
        columns.map(ids::freshLike),
        columns.map(column -> (Column) sources.valueOf(column)));
  }

  /** Defines the CTE for a plan that holds all its uses. */
  LogicalPlan around(LogicalPlan body) {
    return definition == null
        ? body
        : new With(original.cteId(), original.name(), definition, body);
  }
}
