package dev.fixpoint.optimizer.predicate;

import dev.fixpoint.expr.Expression;
import dev.fixpoint.plan.Filter;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.SetOperation;
import dev.fixpoint.plan.Substitution;
import dev.fixpoint.plan.Union;
import dev.fixpoint.rule.NodeRule;
import dev.fixpoint.rule.PlanPattern;
import dev.fixpoint.rule.RuleContext;
import dev.fixpoint.tree.Trait;
import io.vavr.collection.Array;

/**
 * Moves conjuncts into each input of a union, intersection or difference.
 *
 * <pre>Filter(c, Union(x, y))  →  Union(Filter(c, x), Filter(c, y))</pre>
 *
 * The right input of an intersection or difference only decides which left rows stay, so it gets a
 * copy, and only of what cannot fail. A conjunct with a subquery is not multiplied.
 */
public final class PushPredicateThroughSetOperation extends NodeRule<Filter> {
  private static final int SMALL_CONDITION = 100;
  private static final long MAX_COPIED_NODES = 100_000;

  public PushPredicateThroughSetOperation() {
    super(
        Filter.class,
        PlanPattern.of(Filter.class, Union.class),
        PlanPattern.of(Filter.class, SetOperation.class));
  }

  @Override
  public LogicalPlan apply(Filter filter, RuleContext context) {
    LogicalPlan child = filter.child();
    if (!(child instanceof Union || child instanceof SetOperation)) {
      return filter;
    }
    Split split = Split.of(filter, context, conjunct -> passes(conjunct, child) ? conjunct : null);
    if (split.moved().isEmpty()) {
      return filter;
    }
    Array<Expression> all = Array.ofAll(split.moved());
    Array<Expression> afterFirst =
        child instanceof Union
            ? all
            : all.filter(
                conjunct ->
                    FallibleColumns.mayBeAdded(conjunct, child.output(), child.children().get(1)));
    Array<LogicalPlan> inputs =
        child
            .children()
            .zipWithIndex(
                (input, i) ->
                    Filter.of(
                        (i == 0 ? all : afterFirst)
                            .map(Substitution.of(child.output(), input.output())::apply),
                        input));
    return Filter.of(split.kept(), child.withChildren(inputs));
  }

  private static boolean passes(Expression conjunct, LogicalPlan operation) {
    return !conjunct.contains(Trait.SUBQUERY)
        && (conjunct.size() <= SMALL_CONDITION
            || (long) conjunct.size() * operation.children().size() <= MAX_COPIED_NODES)
        && (operation instanceof Union || !Conjuncts.tellsEqualValuesApart(conjunct));
  }
}
