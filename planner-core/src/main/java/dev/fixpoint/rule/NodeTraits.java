package dev.fixpoint.rule;

import dev.fixpoint.expr.And;
import dev.fixpoint.expr.Call;
import dev.fixpoint.expr.Case;
import dev.fixpoint.expr.Cast;
import dev.fixpoint.expr.Or;
import dev.fixpoint.plan.Aggregate;
import dev.fixpoint.plan.Barrier;
import dev.fixpoint.plan.CteRef;
import dev.fixpoint.plan.Distinct;
import dev.fixpoint.plan.Filter;
import dev.fixpoint.plan.Generate;
import dev.fixpoint.plan.GroupingSets;
import dev.fixpoint.plan.Join;
import dev.fixpoint.plan.LateralJoin;
import dev.fixpoint.plan.Limit;
import dev.fixpoint.plan.Project;
import dev.fixpoint.plan.RecursiveUnion;
import dev.fixpoint.plan.Relation;
import dev.fixpoint.plan.SetOperation;
import dev.fixpoint.plan.Sort;
import dev.fixpoint.plan.Subquery;
import dev.fixpoint.plan.SubqueryAlias;
import dev.fixpoint.plan.Union;
import dev.fixpoint.plan.Values;
import dev.fixpoint.plan.Window;
import dev.fixpoint.plan.With;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.tree.TraitSet;
import java.util.HashMap;
import java.util.Map;

/** The trait that all nodes of a built-in class have. */
final class NodeTraits {
  private static final Map<Class<?>, Trait> BY_CLASS = new HashMap<>();

  static {
    BY_CLASS.put(Relation.class, Trait.RELATION);
    BY_CLASS.put(Values.class, Trait.VALUES);
    BY_CLASS.put(SubqueryAlias.class, Trait.SUBQUERY_ALIAS);
    BY_CLASS.put(Barrier.class, Trait.BARRIER);
    BY_CLASS.put(Filter.class, Trait.FILTER);
    BY_CLASS.put(Project.class, Trait.PROJECT);
    BY_CLASS.put(Join.class, Trait.JOIN);
    BY_CLASS.put(LateralJoin.class, Trait.LATERAL_JOIN);
    BY_CLASS.put(Aggregate.class, Trait.AGGREGATE);
    BY_CLASS.put(GroupingSets.class, Trait.GROUPING_SETS);
    BY_CLASS.put(Window.class, Trait.WINDOW);
    BY_CLASS.put(Generate.class, Trait.GENERATE);
    BY_CLASS.put(Distinct.class, Trait.DISTINCT);
    BY_CLASS.put(Sort.class, Trait.SORT);
    BY_CLASS.put(Limit.class, Trait.LIMIT);
    BY_CLASS.put(Union.class, Trait.UNION);
    BY_CLASS.put(SetOperation.class, Trait.SET_OPERATION);
    BY_CLASS.put(With.class, Trait.WITH);
    BY_CLASS.put(CteRef.class, Trait.CTE_REF);
    BY_CLASS.put(RecursiveUnion.class, Trait.RECURSIVE_UNION);
    BY_CLASS.put(Call.class, Trait.CALL);
    BY_CLASS.put(Cast.class, Trait.CAST);
    BY_CLASS.put(Case.class, Trait.CASE);
    BY_CLASS.put(And.class, Trait.AND);
    BY_CLASS.put(Or.class, Trait.OR);
    BY_CLASS.put(Subquery.class, Trait.SUBQUERY);
  }

  private NodeTraits() {}

  /** Empty for a class without one. */
  static TraitSet of(Class<?> nodeClass) {
    Trait trait = BY_CLASS.get(nodeClass);
    return trait == null ? TraitSet.NONE : TraitSet.of(trait);
  }
}
