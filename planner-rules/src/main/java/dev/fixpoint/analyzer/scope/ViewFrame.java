package dev.fixpoint.analyzer.scope;

import dev.fixpoint.catalog.View;
import dev.fixpoint.diagnostic.Span;
import org.jspecify.annotations.Nullable;

/**
 * The view whose text is being analyzed.
 *
 * @param use where the enclosing view, or the query, names it
 * @param depth how many views it is inside of, itself included
 */
public record ViewFrame(View view, Span use, @Nullable ViewFrame enclosing, int depth) {}
