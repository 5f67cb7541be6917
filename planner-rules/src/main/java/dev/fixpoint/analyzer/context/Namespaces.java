package dev.fixpoint.analyzer.context;

import dev.fixpoint.analyzer.scope.Entry;
import dev.fixpoint.analyzer.scope.Namespace;
import dev.fixpoint.plan.Advice;
import dev.fixpoint.plan.Distinct;
import dev.fixpoint.plan.Filter;
import dev.fixpoint.plan.JoinPlan;
import dev.fixpoint.plan.JoinType;
import dev.fixpoint.plan.Limit;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Relation;
import dev.fixpoint.plan.Sort;
import dev.fixpoint.plan.SubqueryAlias;
import dev.fixpoint.plan.UnaryPlan;
import dev.fixpoint.plan.With;
import dev.fixpoint.tree.Trait;
import java.util.IdentityHashMap;

/**
 * The namespace of each resolved plan: the one that a rule gave it, or else what its shape implies.
 */
final class Namespaces {
  private final IdentityHashMap<LogicalPlan, Namespace> known = new IdentityHashMap<>();

  void put(LogicalPlan plan, Namespace namespace) {
    known.put(plan, namespace);
  }

  Namespace of(LogicalPlan plan) {
    Namespace namespace = known.get(plan);
    if (namespace == null) {
      namespace = derive(plan);
      known.put(plan, namespace);
    }
    return namespace;
  }

  private Namespace derive(LogicalPlan plan) {
    if (plan instanceof Relation relation) {
      return Namespace.of(relation, relation.table().name().parts());
    }
    if (plan instanceof SubqueryAlias alias) {
      return of(alias.child()).qualifiedAs(alias.name());
    }
    if (plan instanceof Filter
        || plan instanceof Sort
        || plan instanceof Advice
        || plan instanceof Limit
        || plan instanceof Distinct) {
      return of(plan.children().get(0));
    }
    if (plan.contains(Trait.FOREIGN)
        && plan.children().size() == 1
        && !(plan instanceof UnaryPlan)
        && plan.output().equals(plan.children().head().output())) {
      return of(plan.children().head());
    }
    if (plan instanceof With with) {
      return of(with.body());
    }
    if (plan instanceof JoinPlan join && join.type() != JoinType.MARK) {
      return join.type().outputsRight()
          ? of(join.left()).followedBy(of(join.right()))
          : of(join.left());
    }
    return Namespace.of(plan.output().map(Entry::unqualified));
  }
}
