package dev.fixpoint.analysis;

import dev.fixpoint.diagnostic.Span;
import io.vavr.collection.Array;

/**
 * One SELECT, with what stands in its own clauses, WHERE and ON included, but not in its
 * subqueries. Fixpoint alone implements it.
 */
public interface QueryBlock {
  Span span();

  /** The aggregate calls without OVER, in source order. */
  Array<TypedSpan> aggregates();

  /** The calls with OVER, in source order. */
  Array<TypedSpan> windowFunctions();

  /** The scalar, IN and EXISTS subqueries, in source order. Each has blocks of its own. */
  Array<TypedSpan> subqueries();
}
