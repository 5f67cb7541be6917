package dev.fixpoint.expr;

import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.limit.Deadline;
import dev.fixpoint.type.MapValue;
import dev.fixpoint.type.Variant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** No row, and a bound on the work: a few words of SQL can ask for any amount of it. */
final class BudgetedEnvironment extends Environment {
  private final Deadline deadline;
  private long budget;

  BudgetedEnvironment(long budget, Deadline deadline) {
    this.budget = budget;
    this.deadline = deadline;
  }

  /** The characters, bytes and elements in a value; counting stops soon after a bound. */
  static long weightOf(@Nullable Object value, long bound) {
    if (value instanceof String text) {
      return 1L + text.length();
    }
    if (value instanceof byte[] bytes) {
      return 1L + bytes.length;
    }
    if (value instanceof Variant variant) {
      return variant.weight();
    }
    if (value instanceof MapValue map) {
      return weightOf(List.of(map.keys(), map.values()), bound);
    }
    long weight = 1;
    if (value instanceof List<?> elements) {
      for (int i = 0; i < elements.size() && weight <= bound; i++) {
        weight += weightOf(elements.get(i), bound - weight);
      }
    }
    return weight;
  }

  @Override
  public Deadline deadline() {
    return deadline;
  }

  @Override
  public void spend(long work) {
    super.spend(work);
    budget -= Math.max(work, 0);
    if (budget < 0) {
      throw SqlException.limitExceeded("a constant is too large or too slow to compute");
    }
  }

  @Override
  public void spendOn(@Nullable Object result) {
    spend(weightOf(result, budget));
  }
}
