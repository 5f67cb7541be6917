package dev.fixpoint.interpreter;

import dev.fixpoint.expr.Column;
import dev.fixpoint.limit.Deadline;
import dev.fixpoint.plan.Filter;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Subquery;
import io.vavr.collection.Array;
import java.time.Instant;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** What lasts for one run of a plan. */
final class Execution {
  private static final int STEPS_BETWEEN_CHECKS = 256;

  final Deadline deadline;
  final RandomGenerator random;
  final Instant queryStart;

  /** What the uncorrelated subqueries that read no CTE have given so far. */
  final IdentityHashMap<Subquery, SubqueryResult> subqueries = new IdentityHashMap<>();

  /** The rows that an engine's nodes have asked to keep. */
  final IdentityHashMap<LogicalPlan, List<List<@Nullable Object>>> keptRows =
      new IdentityHashMap<>();

  private final IdentityHashMap<LogicalPlan, Map<Integer, Integer>> layouts =
      new IdentityHashMap<>();
  private final IdentityHashMap<Filter, LogicalPlan> joinOrders = new IdentityHashMap<>();
  private long steps;

  /** The rows that each node has given so far; null unless they are being counted. */
  @Nullable IdentityHashMap<LogicalPlan, Long> rowCounts;

  Execution(Deadline deadline, RandomGenerator random, Instant queryStart) {
    this.deadline = deadline;
    this.random = random;
    this.queryStart = queryStart;
  }

  /** Counts a small piece of work, and now and then checks whether to stop. */
  void step() {
    if (steps++ % STEPS_BETWEEN_CHECKS == 0) {
      deadline.check();
    }
  }

  /** Where each column id stands in the rows of a plan. */
  Map<Integer, Integer> layoutOf(LogicalPlan plan) {
    return layouts.computeIfAbsent(plan, Execution::positions);
  }

  LogicalPlan joinOrderOf(Filter filter) {
    return joinOrders.computeIfAbsent(filter, JoinOrder::of);
  }

  private static Map<Integer, Integer> positions(LogicalPlan plan) {
    Map<Integer, Integer> positions = new HashMap<>();
    Array<Column> columns = plan.output();
    for (int i = 0; i < columns.size(); i++) {
      positions.put(columns.get(i).id(), i);
    }
    return positions;
  }
}
