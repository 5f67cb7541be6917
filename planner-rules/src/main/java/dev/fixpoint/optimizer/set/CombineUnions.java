package dev.fixpoint.optimizer.set;

import dev.fixpoint.expr.NamedExpression;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Project;
import dev.fixpoint.plan.Union;
import dev.fixpoint.rule.NodeRule;
import dev.fixpoint.rule.RuleContext;
import dev.fixpoint.tree.Trait;
import io.vavr.collection.Array;
import java.util.ArrayList;
import java.util.List;

/**
 * Merges nested unions into one.
 *
 * <pre>Union(Union(x, y), z)  →  Union(x, y, z)</pre>
 *
 * A union matches columns by position and keeps duplicates, so only the order of its inputs counts.
 */
public final class CombineUnions extends NodeRule<Union> {
  public CombineUnions() {
    super(Union.class);
  }

  @Override
  public LogicalPlan apply(Union union, RuleContext context) {
    if (!union.children().exists(input -> withoutRenaming(input) instanceof Union)) {
      return union;
    }
    List<LogicalPlan> inputs = new ArrayList<>();
    addInputs(union, inputs);
    return union.with(Array.ofAll(inputs), union.output());
  }

  private static void addInputs(Union union, List<LogicalPlan> inputs) {
    for (LogicalPlan input : union.children()) {
      if (withoutRenaming(input) instanceof Union nested) {
        addInputs(nested, inputs);
      } else {
        inputs.add(input);
      }
    }
  }

  /** Goes below the projections that leave each value at its position. */
  private static LogicalPlan withoutRenaming(LogicalPlan input) {
    LogicalPlan rows = input;
    while (rows.contains(Trait.UNION)
        && rows instanceof Project project
        && project.items().map(NamedExpression::expression).equals(project.child().output())) {
      rows = project.child();
    }
    return rows;
  }
}
