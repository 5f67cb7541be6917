/**
 * Estimates of rows, distinct values and cost. They are guesses: they choose among equivalent
 * plans, and never justify a rewrite.
 */
@NullMarked
package dev.fixpoint.cost;

import org.jspecify.annotations.NullMarked;
