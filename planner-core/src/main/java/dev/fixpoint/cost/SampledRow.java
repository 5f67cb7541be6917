package dev.fixpoint.cost;

import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.Environment;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.support.WorkBudget;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.tree.TraitSet;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Evaluates expressions on sampled values, within a budget. A failure counts as NULL, so no message
 * shows a value.
 */
final class SampledRow extends Environment {
  private static final TraitSet UNEVALUABLE =
      TraitSet.of(Trait.NONDETERMINISTIC, Trait.KNOWN_AT_RUN_TIME, Trait.SUBQUERY, Trait.FOREIGN);
  private static final long BUDGET = 200_000;

  /** What a failure costs, so that an expression that always fails is soon given up. */
  private static final long FAILURE = BUDGET / 16;

  private final Function<Column, @Nullable Object> values;

  SampledRow(Function<Column, @Nullable Object> values) {
    super(WorkBudget.of(2 * BUDGET));
    this.values = values;
  }

  static boolean canEvaluate(Expression expression) {
    return !expression.containsAny(UNEVALUABLE) && expression.height() < 50;
  }

  boolean isExhausted() {
    return budget().spent() > BUDGET;
  }

  @Nullable Object evaluate(Expression expression) {
    budget().add(expression.size() + BUDGET / 500);
    try {
      return expression.evaluate(this);
    } catch (SqlException e) {
      budget().add(FAILURE);
      return null;
    }
  }

  @Override
  public @Nullable Object valueOf(Column column) {
    return values.apply(column);
  }
}
