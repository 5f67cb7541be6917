package dev.fixpoint.optimizer.set;

import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.ColumnIds;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.NamedExpression;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Project;
import dev.fixpoint.plan.Substitution;
import dev.fixpoint.plan.Union;
import dev.fixpoint.rule.NodeRule;
import dev.fixpoint.rule.PlanPattern;
import dev.fixpoint.rule.RuleContext;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.tree.TraitSet;
import io.vavr.collection.Array;

/**
 * Computes a projection in each input of a union, where it can merge with theirs.
 *
 * <pre>Project(a + 1, Union(x, y))  →  Union(Project(x.a + 1, x), Project(y.a + 1, y))</pre>
 *
 * Each row still meets the projection once. A nondeterministic call or a subquery is not
 * multiplied, and neither is what would make the plan much larger.
 */
public final class PushProjectionThroughUnion extends NodeRule<Project> {
  private static final long MAX_COPIED_NODES = 1_000;

  public PushProjectionThroughUnion() {
    super(PlanPattern.of(Project.class, Union.class));
  }

  @Override
  public TraitSet relevantTraits() {
    return TraitSet.of(Trait.UNION);
  }

  @Override
  public LogicalPlan apply(Project project, RuleContext context) {
    if (!(project.child() instanceof Union union)
        || project.expressionsContain(Trait.NONDETERMINISTIC)
        || project.expressionsContain(Trait.SUBQUERY)) {
      return project;
    }
    Array<Expression> values = project.items().map(NamedExpression::expression);
    if (values.equals(union.output())) {
      return union.with(union.children(), project.output());
    }
    if ((long) (project.size() - union.size()) * union.children().size() > MAX_COPIED_NODES) {
      return project;
    }
    return union.with(
        union.children().map(input -> projected(input, project, context.ids())), project.output());
  }

  private static LogicalPlan projected(LogicalPlan input, Project project, ColumnIds ids) {
    Substitution renaming = Substitution.of(project.child().output(), input.output());
    return new Project(
        project
            .items()
            .map(
                item ->
                    item instanceof Column column
                        ? (Column) renaming.valueOf(column)
                        : ids.alias(renaming.apply(item.expression()), item.column().name())),
        input);
  }
}
