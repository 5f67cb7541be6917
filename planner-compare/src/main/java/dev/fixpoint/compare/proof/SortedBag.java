package dev.fixpoint.compare.proof;

import dev.fixpoint.compare.logic.Summand;
import dev.fixpoint.compare.logic.Term;
import dev.fixpoint.plan.LogicalPlan;
import io.vavr.collection.Array;
import io.vavr.control.Option;

/**
 * The meaning of a plan. Each summand's values are the plan's columns, and then two for each sort
 * key: where its NULL goes, and the key.
 *
 * @param ascending the direction of each sort key
 * @param limit one that has yet to be applied, since two limits compare best by their inputs
 */
record SortedBag(Array<Summand> summands, Array<Boolean> ascending, Option<Cut> limit) {
  /** Skips some rows, and takes at most so many. */
  record Cut(LogicalPlan node, long offset, long count) {}

  static SortedBag unordered(Array<Summand> summands) {
    return new SortedBag(summands, Array.empty(), Option.none());
  }

  SortedBag with(Array<Summand> replacements) {
    return new SortedBag(replacements, ascending, limit);
  }

  Array<Term> columnsOf(Summand summand) {
    return summand.values().dropRight(2 * ascending.size());
  }

  Array<Term> keysOf(Summand summand) {
    return summand.values().takeRight(2 * ascending.size());
  }

  /** The bag, before any pending limit. */
  Array<Summand> withoutOrder() {
    return summands.map(summand -> summand.withValues(columnsOf(summand)));
  }

  /** Leaves out the sort keys that can break no tie. */
  SortedBag withoutIdleKeys() {
    Array<Array<Term>> keys =
        Array.tabulate(
            ascending.size(), i -> summands.map(summand -> keysOf(summand).get(2 * i + 1)));
    Array<Integer> kept =
        Array.range(0, keys.size()).reject(i -> isIdle(keys.get(i), keys.take(i)));
    return new SortedBag(
        summands.map(
            summand ->
                summand.withValues(
                    columnsOf(summand)
                        .appendAll(kept.flatMap(i -> keysOf(summand).slice(2 * i, 2 * i + 2))))),
        kept.map(ascending::get),
        limit);
  }

  /** A key is idle if it is a constant, repeats another, or follows those that identify the row. */
  private boolean isIdle(Array<Term> key, Array<Array<Term>> earlier) {
    return earlier.contains(key)
        || key.forAll(value -> value.isConstant() && value.equals(key.head()))
        || (summands.size() == 1
            && earlier.map(Array::head).containsAll(summands.head().variables()));
  }
}
