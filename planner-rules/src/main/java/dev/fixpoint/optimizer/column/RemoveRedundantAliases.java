package dev.fixpoint.optimizer.column;

import dev.fixpoint.expr.Alias;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.NamedExpression;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Project;
import dev.fixpoint.rule.PlanPass;
import dev.fixpoint.rule.RuleContext;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.tree.TraitSet;
import dev.fixpoint.tree.support.Trees;
import io.vavr.collection.Array;
import java.util.HashMap;
import java.util.Map;
import java.util.function.UnaryOperator;

/**
 * Removes an alias that gives a column the name that it has, as inlining a CTE leaves many.
 *
 * <pre>Project(a#1 AS a#2, x with a#1)  →  Project(a#2, x with a#2)</pre>
 *
 * The column takes the alias's id wherever it stands below, so nothing above changes. That needs
 * the projection to hand it on in no other way. A foreign node may be unable to renumber.
 */
public final class RemoveRedundantAliases extends PlanPass {
  public RemoveRedundantAliases() {}

  @Override
  public TraitSet relevantTraits() {
    return TraitSet.of(Trait.PROJECT);
  }

  @Override
  public LogicalPlan apply(LogicalPlan plan, RuleContext context) {
    return new Renaming().apply(plan);
  }

  /** Ids are unique in a plan, so one table of replacements serves all of it. */
  private static final class Renaming implements UnaryOperator<LogicalPlan> {
    private final Map<Integer, Column> replacements = new HashMap<>();

    @Override
    public LogicalPlan apply(LogicalPlan plan) {
      if (plan instanceof Project project && !project.contains(Trait.FOREIGN)) {
        noteAliasesOf(project);
      }
      LogicalPlan node = plan.mapChildren(this).mapSubqueries(this);
      if (replacements.isEmpty()) {
        return node;
      }
      Array<Column> before = node.declaredColumns();
      Array<Column> declared = Trees.map(before, this::renamed);
      return (declared == before ? node : node.withDeclaredColumns(declared))
          .mapExpressions(this::inRoot);
    }

    private void noteAliasesOf(Project project) {
      for (int i = 0; i < project.items().size(); i++) {
        if (project.items().get(i) instanceof Alias alias
            && alias.expression() instanceof Column source
            && source.name().equals(alias.column().name())
            && project.child().outputSet().contains(source)
            && !project.outputSet().contains(source)) {
          replacements.putIfAbsent(source.id(), renamed(alias.column()));
        }
      }
    }

    private Expression inRoot(Expression root) {
      if (!(root instanceof Alias alias)) {
        return inValue(root);
      }
      Expression value = inValue(alias.expression());
      Column column = renamed(alias.column());
      return (value == alias.expression() && column == alias.column())
          ? alias
          : NamedExpression.of(value, column);
    }

    private Expression inValue(Expression value) {
      return value instanceof Column bare
          ? renamed(bare)
          : value.transformUp(
              Trait.COLUMN, node -> node instanceof Column column ? renamed(column) : node);
    }

    private Column renamed(Column column) {
      return replacements.getOrDefault(column.id(), column);
    }
  }
}
