package dev.fixpoint.optimizer.aggregate;

import dev.fixpoint.expr.Alias;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.NamedExpression;
import dev.fixpoint.facts.Constraints;
import dev.fixpoint.plan.Aggregate;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.rule.NodeRule;
import dev.fixpoint.rule.RuleContext;
import io.vavr.collection.Array;

/**
 * Removes the grouping keys that have one value in all rows.
 *
 * <pre>Aggregate([a, 5 AS b], f, x)  →  Project(a, 5 AS b, f, Aggregate([a], f, x))</pre>
 *
 * A constant separates no rows. The last key stays, because SQL has no other way to say that an
 * aggregate gives no row on empty input.
 */
public final class RemoveLiteralFromGroupExpressions extends NodeRule<Aggregate> {
  public RemoveLiteralFromGroupExpressions() {
    super(Aggregate.class);
  }

  @Override
  public LogicalPlan apply(Aggregate aggregate, RuleContext context) {
    if (aggregate.keys().size() < 2 || aggregate.keys().forAll(Column.class::isInstance)) {
      return aggregate;
    }
    Constraints input = context.facts().constraints(aggregate.child());
    Array<Expression> values = aggregate.keys().map(key -> valueOf(key, input));
    return Aggregates.withKeysAs(
        aggregate,
        values.forAll(Literal.class::isInstance)
            ? values.update(0, aggregate.keys().head().column())
            : values);
  }

  /** The key's constant, or else its column. A bare column is defined below, and so stays. */
  private static Expression valueOf(NamedExpression key, Constraints input) {
    Expression value =
        key instanceof Alias && key.expression() instanceof Column column
            ? input.constantOf(column).getOrNull()
            : key.expression();
    return value instanceof Literal && value.type().equalMeansIdentical() ? value : key.column();
  }
}
