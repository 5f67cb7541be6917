package dev.fixpoint.sql;

import static java.lang.Math.max;

import dev.fixpoint.cost.Estimates;
import dev.fixpoint.plan.Barrier;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.With;
import dev.fixpoint.tree.Trait;
import io.vavr.control.Option;
import java.util.IdentityHashMap;
import java.util.Locale;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** The rows that EXPLAIN shows beside each node of an optimized plan. */
public final class RowNotes {
  /** No figures for any node. */
  public static final RowNotes NONE = new RowNotes(null, new IdentityHashMap<>());

  private final @Nullable Estimates estimates;
  private final IdentityHashMap<LogicalPlan, Long> counts;

  private RowNotes(@Nullable Estimates estimates, IdentityHashMap<LogicalPlan, Long> counts) {
    this.estimates = estimates;
    this.counts = counts;
  }

  static RowNotes estimated(Estimates estimates) {
    return new RowNotes(estimates, new IdentityHashMap<>());
  }

  /** Counts below a security barrier are left out, since they tell of rows that it hides. */
  static RowNotes counted(Estimates estimates, LogicalPlan plan, ToLongFunction<LogicalPlan> rows) {
    IdentityHashMap<LogicalPlan, Long> counts = new IdentityHashMap<>();
    plan.forEachWithSubqueries(node -> counts.put(node, rows.applyAsLong(node)));
    plan.forEachWithSubqueries(
        node -> {
          if (node instanceof Barrier barrier && counts.containsKey(barrier)) {
            barrier.child().forEachWithSubqueries(counts::remove);
          } else if (node instanceof With with && plan.contains(Trait.BARRIER)) {
            with.definition().forEachWithSubqueries(counts::remove);
          }
        });
    return new RowNotes(estimates, counts);
  }

  /** A whole number. An estimate between 0 and 1 shows as 1. */
  public Option<Double> estimatedRows(LogicalPlan node) {
    return Option.of(estimates)
        .map(known -> known.rows(node))
        .map(rows -> rows == 0 ? 0 : max(1, Math.rint(rows)));
  }

  /**
   * What follows a node's label, such as {@code " (estimated rows: 1,200)"}; empty if nothing is
   * known.
   */
  public String textOf(LogicalPlan node) {
    Long count = counts.get(node);
    return estimatedRows(node)
        .map(
            rows ->
                String.format(
                    Locale.ROOT,
                    rows < 1e15 ? " (estimated rows: %,.0f" : " (estimated rows: %.1e",
                    rows))
        .map(
            estimate ->
                estimate
                    + (count == null ? ")" : String.format(Locale.ROOT, ", actual: %,d)", count)))
        .getOrElse("");
  }
}
