package dev.fixpoint.optimizer.predicate;

import dev.fixpoint.expr.And;
import dev.fixpoint.expr.ColumnSet;
import dev.fixpoint.expr.Connective;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.Or;
import dev.fixpoint.facts.PlanFacts;
import dev.fixpoint.optimizer.expression.CombineInLists;
import dev.fixpoint.optimizer.expression.CombineRanges;
import dev.fixpoint.plan.Filter;
import dev.fixpoint.plan.Join;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Project;
import dev.fixpoint.rule.NodeRule;
import dev.fixpoint.rule.PlanPattern;
import dev.fixpoint.rule.RuleContext;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.tree.TraitSet;
import io.vavr.collection.Array;
import java.util.LinkedHashSet;
import java.util.Set;

/**
 * Adds what a disjunction implies for one input, so that pushdown can move that much of it.
 *
 * <pre>(a = 1 AND b = 2) OR (a = 3 AND b = 4)  →  … AND a IN (1, 3) AND b IN (2, 4)</pre>
 *
 * It does so for each input of the joins below, and for the keys of an aggregate or a window. The
 * disjunction itself stays. Nothing that can fail is copied out of it.
 */
public final class PushExtraPredicateThroughJoin extends NodeRule<LogicalPlan> {
  public PushExtraPredicateThroughJoin() {
    super(LogicalPlan.class, PlanPattern.of(Filter.class), PlanPattern.of(Join.class));
  }

  @Override
  public TraitSet relevantTraits() {
    return TraitSet.of(Trait.OR);
  }

  @Override
  public LogicalPlan apply(LogicalPlan node, RuleContext context) {
    if (!(node instanceof Filter || node instanceof Join)
        || !node.expressions().get(0).contains(Trait.OR)
        || Conjuncts.isNondeterministic(node)) {
      return node;
    }
    Expression condition = node.expressions().get(0);
    Array<Expression> conjuncts = And.conjuncts(condition);
    Set<Expression> all = new LinkedHashSet<>(conjuncts.toJavaList());
    int stated = all.size();
    for (Expression disjunction : conjuncts.filter(Or.class::isInstance)) {
      if (node instanceof Join join) {
        for (Side side : Side.BOTH.filter(side -> side.takesCondition(join.type()))) {
          addImplied(disjunction, side.of(join).outputSet(), side.of(join), all, context.facts());
        }
      } else {
        addImpliedBelow(disjunction, node.children().get(0), all, context.facts());
      }
    }
    return all.size() == stated
        ? node
        : node.withExpressions(node.expressions().update(0, And.of(all)));
  }

  private static void addImpliedBelow(
      Expression condition, LogicalPlan input, Set<Expression> all, PlanFacts facts) {
    LogicalPlan node =
        input instanceof Project project && project.onlySelectsColumns() ? project.child() : input;
    if (node instanceof Join join && !Conjuncts.isNondeterministic(join)) {
      for (Side side : Side.BOTH.filter(side -> side.takesFilter(join.type()))) {
        addImplied(condition, side.of(join).outputSet(), side.of(join), all, facts);
      }
    } else {
      for (ColumnSet columns : Destinations.ofFilterOver(node)) {
        addUnlessKnown(impliedFor(condition, columns), node, all, facts);
      }
    }
  }

  private static void addImplied(
      Expression condition,
      ColumnSet columns,
      LogicalPlan input,
      Set<Expression> all,
      PlanFacts facts) {
    Expression implied = impliedFor(condition, columns);
    if (!implied.isTrue()) {
      addUnlessKnown(implied, input, all, facts);
      addImpliedBelow(implied, input, all, facts);
    }
  }

  private static void addUnlessKnown(
      Expression implied, LogicalPlan input, Set<Expression> all, PlanFacts facts) {
    for (Expression conjunct : And.conjuncts(implied)) {
      if (!facts.constraints(input).implies(conjunct)
          && FallibleColumns.mayBeAdded(conjunct, input)) {
        all.add(conjunct);
      }
    }
  }

  /** A condition on these columns alone that is true wherever the given one is; at least TRUE. */
  private static Expression impliedFor(Expression condition, ColumnSet columns) {
    if (!condition.references().intersects(columns)) {
      return Literal.TRUE;
    }
    if (condition.references().isSubsetOf(columns) && Conjuncts.isCopyable(condition)) {
      return condition;
    }
    if (!(condition instanceof Connective)) {
      return Literal.TRUE;
    }
    Set<Expression> parts = new LinkedHashSet<>();
    for (Expression operand : condition.children()) {
      Expression part = impliedFor(operand, columns);
      if (!part.isTrue()) {
        parts.add(part);
      } else if (condition instanceof Or) {
        return part;
      }
    }
    return condition instanceof Or
        ? CombineRanges.in(CombineInLists.in(Or.of(parts)))
        : And.of(parts);
  }
}
