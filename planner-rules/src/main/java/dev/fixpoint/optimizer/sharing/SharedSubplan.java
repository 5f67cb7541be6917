package dev.fixpoint.optimizer.sharing;

import dev.fixpoint.expr.Alias;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.ColumnIds;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.plan.CteRef;
import dev.fixpoint.plan.Filter;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Project;
import dev.fixpoint.plan.Renumbering;
import dev.fixpoint.plan.Substitution;
import dev.fixpoint.plan.With;
import io.vavr.collection.Array;
import java.util.IdentityHashMap;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Some subplans, the one plan that they have been fused into, and what restores each of them. */
record SharedSubplan(LogicalPlan fused, Array<Use> uses) {
  /**
   * One of the subplans.
   *
   * @param columns those of the fused plan that hold its output
   * @param filter selects its rows from the fused plan's
   */
  record Use(LogicalPlan original, Array<Column> columns, Array<Expression> filter) {}

  static SharedSubplan of(LogicalPlan plan) {
    return new SharedSubplan(plan, Array.of(new Use(plan, plan.output(), Array.empty())));
  }

  /** Null if the plan cannot be fused with these. */
  @Nullable SharedSubplan plus(LogicalPlan plan) {
    Fusion fusion = new Fusion();
    Fusion.Fused both = fusion.of(fused, plan);
    return both == null
        ? null
        : new SharedSubplan(
            both.plan(),
            uses.map(
                    use ->
                        new Use(
                            use.original(), use.columns(), Fusion.both(both.first(), use.filter())))
                .append(new Use(plan, plan.output().map(fusion::counterpartOf), both.second())));
  }

  /**
   * Notes a replacement for each subplan, and returns what wraps a plan in the CTE that those read.
   */
  UnaryOperator<LogicalPlan> define(
      IdentityHashMap<LogicalPlan, LogicalPlan> replacements, ColumnIds ids) {
    int id = ids.nextId();
    LogicalPlan definition = Renumbering.copy(fused, ids);
    for (Use use : uses) {
      Array<Column> read = definition.output().map(ids::freshLike);
      Substitution renaming = Substitution.of(fused.output(), read);
      LogicalPlan rows =
          Filter.of(
              use.filter().map(renaming::apply),
              new CteRef(id, "shared", read, definition.output()));
      replacements.put(
          use.original(),
          new Project(
              use.columns().map(renaming::valueOf).zipWith(use.original().output(), Alias::new),
              rows));
    }
    return body -> new With(id, "shared", definition, body);
  }
}
