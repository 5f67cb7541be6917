package dev.fixpoint.analysis;

import io.vavr.collection.Array;

/**
 * Which table columns a query depends on. Each list is sorted by name.
 *
 * @param sources for each output column, those that its value is computed from
 * @param reads all that the query names anywhere, with {@code *} expanded
 */
public record Lineage(Array<Array<ColumnOrigin>> sources, Array<ColumnOrigin> reads) {}
