package dev.fixpoint.optimizer.aggregate;

import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.plan.Aggregate;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.rule.NodeRule;
import dev.fixpoint.rule.RuleContext;
import java.util.HashMap;
import java.util.Map;

/**
 * Groups by each expression once.
 *
 * <pre>Aggregate([a, a AS b], f, x)  →  Project(a, a AS b, f, Aggregate([a], f, x))</pre>
 *
 * Rows that agree in the first key agree in its repetition, unless that is nondeterministic.
 */
public final class RemoveRepetitionFromGroupExpressions extends NodeRule<Aggregate> {
  public RemoveRepetitionFromGroupExpressions() {
    super(Aggregate.class);
  }

  @Override
  public LogicalPlan apply(Aggregate aggregate, RuleContext context) {
    if (aggregate.keys().size() < 2 || aggregate.keys().forAll(Column.class::isInstance)) {
      return aggregate;
    }
    Map<Expression, Column> first = new HashMap<>();
    aggregate.keys().filter(Column.class::isInstance).forEach(key -> first.put(key, key.column()));
    return Aggregates.withKeysAs(
        aggregate,
        aggregate
            .keys()
            .map(
                key ->
                    key.isDeterministic()
                        ? first.computeIfAbsent(key.expression(), value -> key.column())
                        : key.column()));
  }
}
