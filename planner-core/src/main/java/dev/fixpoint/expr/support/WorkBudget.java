package dev.fixpoint.expr.support;

import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.limit.Deadline;
import dev.fixpoint.type.MapValue;
import dev.fixpoint.type.Variant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Bounds the work of evaluation, in characters, elements or nodes: a few words of SQL can ask for
 * any amount of it. It belongs to one thread.
 */
public final class WorkBudget {
  private static final long UNLIMITED = Long.MAX_VALUE;
  private static final int WORK_BETWEEN_DEADLINE_CHECKS = 4096;

  /** Larger amounts are cut to this, so that the sum cannot overflow. */
  private static final long MOST_AT_ONCE = 1L << 40;

  private final long most;
  private final boolean countsResults;
  private final Deadline deadline;
  private long spent;
  private long spentAtLastCheck;

  private WorkBudget(long most, boolean countsResults, Deadline deadline) {
    this.most = most;
    this.countsResults = countsResults;
    this.deadline = deadline;
  }

  public static WorkBudget until(Deadline deadline) {
    return new WorkBudget(UNLIMITED, false, deadline);
  }

  public static WorkBudget of(long most) {
    return new WorkBudget(most, false, Deadline.NONE);
  }

  /** Also counts the size of each function's result, since a constant stays in the plan. */
  public static WorkBudget forConstant(long most, Deadline deadline) {
    return new WorkBudget(most, true, deadline);
  }

  /** The characters, bytes and elements in a value; counting stops soon after a bound. */
  public static long weightOf(@Nullable Object value, long bound) {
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

  public Deadline deadline() {
    return deadline;
  }

  public long spent() {
    return spent;
  }

  /** Counts work without stopping it. */
  public void add(long work) {
    spent += Math.min(Math.max(work, 0), MOST_AT_ONCE);
  }

  /**
   * Counts work that is about to be done, and throws if it must not be. A function calls it before
   * it builds a result far larger than its arguments.
   */
  public void spend(long work) {
    add(work);
    if (spent - spentAtLastCheck > WORK_BETWEEN_DEADLINE_CHECKS) {
      spentAtLastCheck = spent;
      deadline.check();
    }
    if (spent > most) {
      throw SqlException.limitExceeded("a constant is too large or too slow to compute");
    }
  }

  public void spendOn(@Nullable Object result) {
    if (countsResults) {
      spend(weightOf(result, most - spent));
    }
  }
}
