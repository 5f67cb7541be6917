/** Runs batches of rules over a plan. */
@NullMarked
package dev.fixpoint.executor;

import org.jspecify.annotations.NullMarked;
