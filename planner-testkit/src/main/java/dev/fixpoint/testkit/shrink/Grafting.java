package dev.fixpoint.testkit.shrink;

import dev.fixpoint.expr.Alias;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.plan.Aggregate;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Project;
import dev.fixpoint.plan.Substitution;
import io.vavr.collection.Array;
import java.util.function.UnaryOperator;

/** Replaces one node of a plan, and mends what read the columns that it no longer gives. */
final class Grafting {
  private Grafting() {}

  /** The plan with a node, found by identity, replaced. */
  static LogicalPlan replace(LogicalPlan plan, LogicalPlan node, LogicalPlan replacement) {
    Array<Column> lost = node.output().reject(replacement.outputSet()::contains);
    Substitution standIns =
        Substitution.of(lost, lost.map(column -> standIn(column, node, replacement)));
    return graft(plan, node, replacement, standIns);
  }

  private static LogicalPlan graft(
      LogicalPlan plan, LogicalPlan node, LogicalPlan replacement, Substitution standIns) {
    if (plan == node) {
      return replacement;
    }
    UnaryOperator<LogicalPlan> below = part -> graft(part, node, replacement, standIns);
    LogicalPlan grafted = plan.mapChildren(below).mapSubqueries(below);
    if (grafted == plan && !plan.references().intersects(standIns.columns())) {
      return plan;
    }
    boolean hasEntries = plan instanceof Project || plan instanceof Aggregate;
    return grafted.mapExpressions(
        root ->
            hasEntries && root instanceof Column column
                ? keptEntry(column, grafted, standIns)
                : standIns.apply(root));
  }

  private static Expression keptEntry(Column column, LogicalPlan node, Substitution standIns) {
    Expression value = standIns.apply(column);
    return value instanceof Column other && !node.expressions().contains(other)
        ? other
        : standIns.applyToEntry(column);
  }

  /** The column that an alias renamed, or that had the same place or type; else NULL. */
  private static Expression standIn(Column lost, LogicalPlan node, LogicalPlan replacement) {
    Array<Column> sources =
        node.expressions()
            .filter(root -> root instanceof Alias alias && alias.column().equals(lost))
            .flatMap(root -> root.collect(Column.class))
            .filter(replacement.outputSet()::contains);
    return sources
        .appendAll(replacement.output().drop(node.output().indexOf(lost)).take(1))
        .appendAll(replacement.output())
        .<Expression>map(column -> column)
        .find(column -> column.type().equals(lost.type()))
        .getOrElse(Literal.nullOf(lost.type()));
  }
}
