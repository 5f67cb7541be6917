package dev.fixpoint.builtin.aggregate;

import dev.fixpoint.builtin.support.Elements;
import dev.fixpoint.expr.AggregateCall;
import dev.fixpoint.expr.AggregateRoutine.Accumulator;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** An accumulator that keeps its rows, for a function that needs them all at once. */
final class Gathering implements Accumulator {
  /** Computes a result from rows of argument values, which it must not change. */
  @FunctionalInterface
  interface Summary {
    @Nullable Object of(List<List<@Nullable Object>> rows);
  }

  private final List<List<@Nullable Object>> rows = new ArrayList<>();
  private final Summary summary;

  private Gathering(Summary summary) {
    this.summary = summary;
  }

  static Function<AggregateCall, Accumulator> into(Summary summary) {
    return call -> new Gathering(summary);
  }

  /** The result is NULL for no rows, so the summary gets at least one. */
  static Function<AggregateCall, Accumulator> nonEmptyInto(Summary summary) {
    return into(rows -> rows.isEmpty() ? null : summary.of(rows));
  }

  /** The values of one argument. */
  static List<@Nullable Object> column(List<List<@Nullable Object>> rows, int index) {
    return Elements.map(rows, row -> row.get(index));
  }

  @Override
  public void add(@Nullable Object[] arguments) {
    rows.add(Arrays.asList(arguments));
  }

  @Override
  public @Nullable Object result() {
    return summary.of(rows);
  }
}
