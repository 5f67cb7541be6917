package dev.fixpoint.optimizer.rowcount;

import dev.fixpoint.expr.Alias;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.optimizer.aggregate.Aggregates;
import dev.fixpoint.plan.CombiningPlan;
import dev.fixpoint.plan.Distinct;
import dev.fixpoint.plan.Join;
import dev.fixpoint.plan.JoinType;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Project;
import dev.fixpoint.plan.RecursiveUnion;
import dev.fixpoint.plan.UnaryPlan;
import dev.fixpoint.plan.Union;
import dev.fixpoint.plan.Values;
import dev.fixpoint.rule.NodeRule;
import dev.fixpoint.rule.RuleContext;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.tree.TraitSet;
import io.vavr.collection.Array;

/**
 * Replaces an operator over an empty input by what is left of it.
 *
 * <pre>
 * Filter(c, empty)                   →  empty
 * Join(LEFT, l, empty)               →  Project(l, NULL, l)
 * Union(x, empty, y)                 →  Union(x, y)
 * Aggregate(global, count(1), empty) →  Values(0)
 * </pre>
 *
 * A global aggregate and each empty grouping set still give their row, and a join still gives the
 * unmatched rows that its type keeps.
 */
public final class PropagateEmptyRelation extends NodeRule<LogicalPlan> {
  public PropagateEmptyRelation() {
    super(LogicalPlan.class);
  }

  @Override
  public TraitSet relevantTraits() {
    return TraitSet.of(Trait.VALUES);
  }

  @Override
  public LogicalPlan apply(LogicalPlan node, RuleContext context) {
    if (!node.contains(Trait.VALUES) || !node.children().exists(KnownRows::areNone)) {
      return node;
    }
    if (node instanceof UnaryPlan unary) {
      return Values.of(node.output(), Aggregates.rowsOnNoInput(unary));
    } else if (node instanceof Join join) {
      return ofJoin(join);
    } else if (node instanceof Union union) {
      return ofInputs(union, union.children().reject(KnownRows::areNone));
    } else if (node instanceof RecursiveUnion recursion) {
      LogicalPlan anchor = ofInputs(recursion, Array.of(recursion.anchor()));
      return recursion.isAll() ? anchor : new Distinct(anchor);
    }
    return node;
  }

  private static LogicalPlan ofJoin(Join join) {
    JoinType type = join.type();
    if (!KnownRows.areNone(join.left()) && type.keepsUnmatchedLeft()) {
      return padded(join, join.left());
    }
    return !KnownRows.areNone(join.right()) && type.padsLeft()
        ? padded(join, join.right())
        : Values.empty(join.output());
  }

  /** The join's rows if none of a side's has a match. */
  private static LogicalPlan padded(Join join, LogicalPlan side) {
    boolean marks = join.type() == JoinType.MARK;
    return Project.of(
        join.output()
            .map(
                column ->
                    side.outputSet().contains(column)
                        ? column
                        : new Alias(marks ? Literal.FALSE : Literal.nullOf(column.type()), column)),
        side);
  }

  private static LogicalPlan ofInputs(CombiningPlan node, Array<LogicalPlan> inputs) {
    return switch (inputs.size()) {
      case 0 -> Values.empty(node.output());
      case 1 ->
          new Project(inputs.head().output().zipWith(node.output(), Alias::new), inputs.head());
      default -> node.with(inputs, node.output());
    };
  }
}
