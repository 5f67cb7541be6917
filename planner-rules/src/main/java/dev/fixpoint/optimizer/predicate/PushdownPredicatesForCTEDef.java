package dev.fixpoint.optimizer.predicate;

import dev.fixpoint.expr.And;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Or;
import dev.fixpoint.facts.Constraints;
import dev.fixpoint.facts.PlanFacts;
import dev.fixpoint.optimizer.expression.CombineInLists;
import dev.fixpoint.optimizer.expression.CombineRanges;
import dev.fixpoint.plan.Aggregate;
import dev.fixpoint.plan.CteRef;
import dev.fixpoint.plan.Filter;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Substitution;
import dev.fixpoint.plan.With;
import dev.fixpoint.rule.PlanPass;
import dev.fixpoint.rule.RuleContext;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.tree.TraitSet;
import io.vavr.collection.Array;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Filters a shared CTE by the disjunction of what its uses filter by.
 *
 * <pre>With(x, … Filter(p, use) … Filter(q, use) …)  →  With(Filter(p OR q, x), …)</pre>
 *
 * Each use keeps its own filter, and one use without a filter needs every row. What can fail is not
 * copied: it would meet the rows that only another use wants.
 */
public final class PushdownPredicatesForCTEDef extends PlanPass {
  public PushdownPredicatesForCTEDef() {}

  @Override
  public TraitSet relevantTraits() {
    return TraitSet.of(Trait.WITH);
  }

  @Override
  public LogicalPlan apply(LogicalPlan plan, RuleContext context) {
    return visit(plan, new HashMap<>(), context.facts());
  }

  /** Collects the conjuncts of each use by its CTE's id, in terms of the definition's columns. */
  private static LogicalPlan visit(
      LogicalPlan plan, Map<Integer, List<Array<Expression>>> uses, PlanFacts facts) {
    if (!plan.contains(Trait.CTE_REF)) {
      return plan;
    }
    if (plan instanceof With with) {
      LogicalPlan body = visit(with.body(), uses, facts);
      LogicalPlan definition = visit(with.definition(), uses, facts);
      return with.with(filtered(definition, uses.getOrDefault(with.id(), List.of()), facts), body);
    }
    LogicalPlan node = plan.mapSubqueries(subquery -> visit(subquery, uses, facts));
    if ((plan instanceof Filter filter ? filter.child() : plan) instanceof CteRef use) {
      Array<Expression> conjuncts =
          plan instanceof Filter filter ? Conjuncts.deterministicPrefix(filter) : Array.empty();
      uses.computeIfAbsent(use.cteId(), id -> new ArrayList<>()).add(onSources(conjuncts, use));
      return node;
    }
    return node.mapChildren(child -> visit(child, uses, facts));
  }

  private static Array<Expression> onSources(Array<Expression> conjuncts, CteRef use) {
    return conjuncts
        .filter(
            conjunct ->
                Conjuncts.isCopyable(conjunct) && conjunct.references().isSubsetOf(use.outputSet()))
        .map(Substitution.of(use.output(), use.sources())::apply);
  }

  private static LogicalPlan filtered(
      LogicalPlan definition, List<Array<Expression>> uses, PlanFacts facts) {
    if (definition instanceof Aggregate aggregate && aggregate.isGlobal()) {
      // One row is not worth filtering, and InlineCTE would no longer keep it shared.
      return definition;
    }
    Constraints known = facts.constraints(definition);
    Set<Expression> alternatives = new LinkedHashSet<>();
    for (Array<Expression> conjuncts : uses) {
      Array<Expression> wanted =
          conjuncts.filter(
              conjunct ->
                  !known.implies(conjunct) && FallibleColumns.mayBeAdded(conjunct, definition));
      if (wanted.isEmpty()) {
        return definition;
      }
      alternatives.add(And.of(wanted));
    }
    Expression condition = CombineRanges.in(CombineInLists.in(Or.of(alternatives)));
    return uses.isEmpty() || known.implies(condition)
        ? definition
        : new Filter(condition, definition);
  }
}
