package dev.fixpoint.analyzer.policy;

import dev.fixpoint.analyzer.context.AnalysisState;
import dev.fixpoint.analyzer.context.Usage;
import dev.fixpoint.analyzer.scope.Entry;
import dev.fixpoint.analyzer.scope.Namespace;
import dev.fixpoint.analyzer.scope.QueryScope;
import dev.fixpoint.catalog.CatalogEntry;
import dev.fixpoint.catalog.Policy;
import dev.fixpoint.catalog.Table;
import dev.fixpoint.diagnostic.Span;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.Alias;
import dev.fixpoint.expr.Column;
import dev.fixpoint.plan.Barrier;
import dev.fixpoint.plan.Filter;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Project;
import dev.fixpoint.plan.Relation;
import dev.fixpoint.write.TableWrite;
import io.vavr.collection.Array;
import java.util.List;

/**
 * Puts a table or view that is read behind its policy.
 *
 * <pre>x  →  Barrier(Project(masks, Filter(row filter, x)))</pre>
 */
public final class ReadPolicies {
  private ReadPolicies() {}

  /**
   * What the user sees of an entry's rows. With a policy it has columns of its own, so that what
   * the policy reads does not count as read by the user.
   */
  public static LogicalPlan apply(
      CatalogEntry entry, LogicalPlan rows, Span use, QueryScope scope, AnalysisState state) {
    Policy policy = state.access().policyOf(entry.name());
    if (policy.isEmpty() || state.namespaceOf(rows).isIncomplete()) {
      return rows;
    }
    Array<Column> stored = rows.output();
    state.access().asPolicy(() -> noteUse(new Usage.Use(entry, stored, use, scope), state));
    PolicyText text = new PolicyText(entry.name(), policy, use, scope, state);
    LogicalPlan visible = Filter.of(List.of(text.rowFilter(stored)), rows);
    Array<Alias> items =
        stored.zipWith(
            text.masksOf(stored),
            (column, mask) ->
                state
                    .ids()
                    .alias(
                        mask.isEmpty() ? column : text.mask(mask.get(), column, stored),
                        column.name()));
    LogicalPlan guarded = new Barrier(new Project(items, visible));
    state.usage().handOnLengths(stored, guarded.output());
    Array<Entry> names =
        state.namespaceOf(rows).entries().zipWith(guarded.output(), Entry::withColumn);
    return state.expose(guarded, Namespace.of(names));
  }

  private static Usage.Use noteUse(Usage.Use use, AnalysisState state) {
    state.usage().add(use);
    return use;
  }

  /** In a plan that was analyzed before, there is no telling whose policies it holds already. */
  public static void requireNoneIn(LogicalPlan resolved, AnalysisState state) {
    if (!state.access().isControlled()) {
      return;
    }
    resolved.forEachWithSubqueries(
        node -> {
          Table table =
              node instanceof Relation relation
                  ? relation.table()
                  : node instanceof TableWrite write ? write.table() : null;
          if (table != null && !state.access().policyOf(table.name()).isEmpty()) {
            throw SqlException.unsupported("analyzing a resolved plan over a table with a policy");
          }
        });
  }
}
