package dev.fixpoint.optimizer.subquery;

import dev.fixpoint.expr.Alias;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.ColumnIds;
import dev.fixpoint.expr.ColumnSet;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.NamedExpression;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Project;
import dev.fixpoint.plan.Substitution;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.tree.support.DeepStack;
import io.vavr.collection.Array;

/**
 * Gives a plan's output columns new ids, so that another node can define the old ones. It visits
 * only the nodes that hand those columns up.
 */
final class OutputRenaming {
  private final Substitution renaming;
  private final ColumnIds ids;

  private OutputRenaming(Array<Column> columns, ColumnIds ids) {
    this.renaming = Substitution.of(columns, columns.map(ids::freshLike));
    this.ids = ids;
  }

  /** The result's output corresponds to the plan's by position. */
  static LogicalPlan of(LogicalPlan plan, ColumnIds ids) {
    return DeepStack.callFor(plan.height(), () -> new OutputRenaming(plan.output(), ids).in(plan));
  }

  private LogicalPlan in(LogicalPlan plan) {
    if (!plan.outputSet().intersects(renaming.columns())) {
      return renaming.applyToOuterReferences(plan);
    }
    if (plan instanceof Project project && project.contains(Trait.SUBQUERY)) {
      return underAliases(project);
    }
    LogicalPlan node = plan.mapChildren(this::in).mapExpressions(this::inRoot);
    return node.declaredColumns().isEmpty()
        ? node
        : node.withDeclaredColumns(node.declaredColumns().map(this::renamed));
  }

  /**
   * The subqueries of this projection may have its input renamed again. With ids of its own, that
   * will stop at the next projection, so a stack of them takes linear time.
   */
  private LogicalPlan underAliases(Project project) {
    ColumnSet handedOn = project.inputSet().intersect(renaming.columns());
    OutputRenaming below = new OutputRenaming(Plans.columnsOf(project.child(), handedOn), ids);
    return new Project(
        project
            .items()
            .map(
                item ->
                    NamedExpression.of(
                        renaming.apply(below.renaming.apply(item.expression())),
                        renamed(item.column()))),
        renaming.applyToOuterReferences(below.in(project.child())));
  }

  private Expression inRoot(Expression root) {
    return root instanceof Alias alias
        ? new Alias(renaming.apply(alias.expression()), renamed(alias.column()))
        : renaming.apply(root);
  }

  private Column renamed(Column column) {
    return (Column) renaming.valueOf(column);
  }
}
