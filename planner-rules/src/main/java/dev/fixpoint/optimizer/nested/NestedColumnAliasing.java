package dev.fixpoint.optimizer.nested;

import dev.fixpoint.expr.Alias;
import dev.fixpoint.expr.NamedExpression;
import dev.fixpoint.plan.Advice;
import dev.fixpoint.plan.Aggregate;
import dev.fixpoint.plan.Filter;
import dev.fixpoint.plan.Generate;
import dev.fixpoint.plan.GroupingSets;
import dev.fixpoint.plan.Join;
import dev.fixpoint.plan.Limit;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Project;
import dev.fixpoint.plan.Sort;
import dev.fixpoint.plan.UnaryPlan;
import dev.fixpoint.plan.Window;
import dev.fixpoint.rule.NodeRule;
import dev.fixpoint.rule.RuleContext;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.tree.TraitSet;
import io.vavr.collection.Array;

/**
 * Takes the fields of a struct that alone are read as early as it can, so that joins, sorts and
 * windows do not carry the rest, and a scan need not read it.
 *
 * <pre>
 * Project(s.a + 1, Join(x, y))  →  Project(a + 1, Join(Project(s.a AS a, …, x), y))
 * </pre>
 *
 * Taking a field cannot fail. It gives NULL for a NULL struct, so it may move below the
 * null-supplying side of an outer join. Each firing goes down one node.
 */
public final class NestedColumnAliasing extends NodeRule<UnaryPlan> {
  private static final TraitSet CARRIES_ROWS =
      TraitSet.of(Trait.JOIN, Trait.SORT, Trait.WINDOW, Trait.GENERATE);

  public NestedColumnAliasing() {
    super(UnaryPlan.class);
  }

  @Override
  public TraitSet relevantTraits() {
    return TraitSet.of(Trait.FIELD_ACCESS);
  }

  @Override
  public LogicalPlan apply(UnaryPlan node, RuleContext context) {
    if (node instanceof Project project && isWorthPassing(project.child())) {
      return pushThroughChild(project, context);
    }
    boolean groups = node instanceof Aggregate || node instanceof GroupingSets;
    if (groups && node.child().containsAny(CARRIES_ROWS.with(Trait.SCAN))) {
      FieldUses uses = new FieldUses(node.expressions());
      Array<Alias> fields =
          FieldUses.extractions(node.child().output().flatMap(uses::pathsOf), context.ids());
      return fields.isEmpty()
          ? node
          : FieldUses.reading(fields, node.withChild(extracting(fields, node.child(), uses)));
    }
    return node;
  }

  private static boolean isWorthPassing(LogicalPlan node) {
    if (node instanceof Filter filter) {
      // Above a table, a filter and its projection are left for the scan to take together.
      return (filter.child() instanceof Project project && parsesJson(project))
          || node.containsAny(CARRIES_ROWS);
    }
    return node instanceof Join
        || node instanceof Sort
        || node instanceof Window
        || node instanceof Generate
        || ((node instanceof Limit || node instanceof Advice)
            && node.containsAny(CARRIES_ROWS.with(Trait.SCAN)));
  }

  private static boolean parsesJson(Project project) {
    return project.items().exists(item -> item.expression().isBuiltin("from_json"));
  }

  private static LogicalPlan pushThroughChild(Project project, RuleContext context) {
    LogicalPlan below = project.child();
    FieldUses uses = new FieldUses(project.expressions().appendAll(below.expressions()));
    Array<Array<Alias>> fields =
        below
            .children()
            .map(
                input ->
                    FieldUses.extractions(input.output().flatMap(uses::pathsOf), context.ids()));
    Array<Alias> all = fields.flatMap(each -> each);
    if (all.isEmpty()) {
      return project;
    }
    LogicalPlan narrowed =
        below.withChildren(
            below.children().zipWith(fields, (input, own) -> extracting(own, input, uses)));
    return FieldUses.reading(all, project.withChild(FieldUses.reading(all, narrowed)));
  }

  /** The input with the fields in place of their structs. */
  private static LogicalPlan extracting(Array<Alias> fields, LogicalPlan input, FieldUses uses) {
    if (fields.isEmpty()) {
      return input;
    }
    Array<NamedExpression> others =
        Array.narrow(input.output().filter(column -> uses.pathsOf(column).isEmpty()));
    return new Project(others.appendAll(fields), input);
  }
}
