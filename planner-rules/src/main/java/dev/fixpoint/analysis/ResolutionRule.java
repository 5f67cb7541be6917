package dev.fixpoint.analysis;

import dev.fixpoint.expr.ColumnIds;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.settings.Settings;
import io.vavr.collection.Array;
import io.vavr.control.Option;

/**
 * An engine's rule in the analyzer's {@code Resolution} batch. It is offered what the built-in
 * rules cannot resolve: a table's name that no CTE or catalog has, and an engine's node that holds
 * unresolved expressions. The node's children are resolved by then.
 */
@FunctionalInterface
public interface ResolutionRule {
  /** What a rule can ask of the analysis. Fixpoint alone implements it. */
  interface Request {
    /** The parts of the name as it was written, if the node is a table's name. */
    Option<Array<String>> tableName();

    /**
     * Resolves names, functions, subqueries and implicit casts against the columns of the node's
     * children. A fault becomes a diagnostic of the analysis. No aggregate or window is allowed.
     */
    Expression resolve(Expression unresolved);

    ColumnIds ids();

    QueryContext context();

    /** Those of the session, or of the view that the node stands in. */
    Settings settings();
  }

  /**
   * The node's replacement, which may itself be unresolved, or the very node to decline. To report
   * a fault, throw a {@link dev.fixpoint.diagnostic.SqlException}.
   */
  LogicalPlan apply(LogicalPlan node, Request request);
}
