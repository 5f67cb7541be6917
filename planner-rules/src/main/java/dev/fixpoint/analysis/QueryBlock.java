package dev.fixpoint.analysis;

import dev.fixpoint.diagnostic.Span;
import io.vavr.collection.Array;

/**
 * One SELECT, with what stands in its own clauses, WHERE and ON included, but not in its
 * subqueries.
 */
public record QueryBlock(
    Span span,
    Array<TypedSpan> aggregates,
    Array<TypedSpan> windowFunctions,
    Array<TypedSpan> subqueries) {}
