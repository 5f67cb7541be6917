package dev.fixpoint.interpreter;

import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.limit.Deadline;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.tree.support.DeepStack;
import io.vavr.collection.Array;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * Runs a resolved plan in memory. Rows are computed on demand, so a limit stops an endless input,
 * and an expression is evaluated only for the rows that reach it.
 */
public final class Interpreter {
  private static final Interpreter DEFAULT = new Interpreter(Deadline.NONE, Random::new, null);

  private final Deadline deadline;
  private final Supplier<? extends RandomGenerator> randomness;
  private final @Nullable Instant queryStart;

  private Interpreter(
      Deadline deadline,
      Supplier<? extends RandomGenerator> randomness,
      @Nullable Instant queryStart) {
    this.deadline = deadline;
    this.randomness = randomness;
    this.queryStart = queryStart;
  }

  public static Interpreter create() {
    return DEFAULT;
  }

  public Interpreter withDeadline(Deadline limit) {
    return new Interpreter(limit, randomness, queryStart);
  }

  /** Has each run draw its random values from a generator that the supplier gives. */
  public Interpreter withRandom(Supplier<? extends RandomGenerator> generators) {
    return new Interpreter(deadline, generators, queryStart);
  }

  /** Fixes the instant that {@code current_timestamp} and its like give. */
  public Interpreter withQueryStart(Instant now) {
    return new Interpreter(deadline, randomness, now);
  }

  /**
   * All rows of a plan, each with one value for each output column.
   *
   * @throws SqlException for a run-time error, such as a division by zero
   */
  public Array<List<@Nullable Object>> run(LogicalPlan plan) {
    if (plan.contains(Trait.WRITE)) {
      throw new IllegalArgumentException("a write has no rows; ask for its changes");
    }
    return within(plan, scope -> Array.ofAll(scope.open(plan).toList()));
  }

  /**
   * What a write does to each of its targets. Nothing is stored: the caller applies all changes,
   * and has none to apply if the statement fails. CREATE VIEW has none.
   *
   * @throws SqlException for a run-time error, such as a violated constraint
   */
  public Array<TableChange> changesOf(LogicalPlan write) {
    return within(write, scope -> Writing.changesOf(write, scope));
  }

  private <T> T within(LogicalPlan plan, Function<RowContext, T> work) {
    // A CTE's definition runs on top of the stack of its use, so their heights add up.
    int levels = plan.contains(Trait.CTE_REF) ? plan.size() : plan.height();
    try {
      return DeepStack.callFor(levels, () -> work.apply(newScope()));
    } catch (OutOfMemoryError e) {
      throw SqlException.limitExceeded("the rows of this query do not fit in memory");
    }
  }

  /**
   * Runs a query, and tells how many rows each of its nodes gave, summed over all the times that it
   * ran. A node gives only the rows that are asked of it.
   */
  public ToLongFunction<LogicalPlan> countRows(LogicalPlan plan) {
    if (plan.contains(Trait.WRITE)) {
      throw new IllegalArgumentException("a write has no rows; ask for its changes");
    }
    IdentityHashMap<LogicalPlan, Long> counts = new IdentityHashMap<>();
    within(
        plan,
        scope -> {
          scope.execution().rowCounts = counts;
          return scope.open(plan).toList().size();
        });
    return node -> counts.getOrDefault(node, 0L);
  }

  private RowContext newScope() {
    Instant now = queryStart == null ? Instant.now() : queryStart;
    return new RowContext(
        new Execution(deadline, randomness.get(), now.truncatedTo(ChronoUnit.MICROS)));
  }
}
