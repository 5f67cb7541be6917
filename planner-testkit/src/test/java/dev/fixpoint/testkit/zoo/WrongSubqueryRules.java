package dev.fixpoint.testkit.zoo;

import dev.fixpoint.plan.Aggregate;
import dev.fixpoint.plan.Distinct;
import dev.fixpoint.plan.Limit;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Subquery;
import dev.fixpoint.rule.Rule;
import io.vavr.collection.Array;

/** Mistakes about which of a subquery's clauses cannot matter to its use. */
final class WrongSubqueryRules {
  private WrongSubqueryRules() {}

  static Array<Rule> all() {
    return Array.of(
        dropTop("ExistsIgnoresLimit", Subquery.Kind.EXISTS, Limit.class),
        dropTop("ExistsIgnoresAggregate", Subquery.Kind.EXISTS, Aggregate.class),
        dropTop("InIgnoresLimit", Subquery.Kind.IN, Limit.class),
        dropTop("ScalarIgnoresDistinct", Subquery.Kind.SCALAR, Distinct.class));
  }

  private static Rule dropTop(String name, Subquery.Kind kind, Class<? extends LogicalPlan> top) {
    return Rule.onExpression(
        name,
        Subquery.class,
        subquery ->
            subquery.kind() == kind && top.isInstance(subquery.plan())
                ? new Subquery(kind, subquery.operands(), subquery.plan().children().head())
                : subquery);
  }
}
