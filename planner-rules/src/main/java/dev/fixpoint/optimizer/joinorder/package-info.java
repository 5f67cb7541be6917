/** Chooses the order of joins, and the aggregates between them, by cost. */
@NullMarked
package dev.fixpoint.optimizer.joinorder;

import org.jspecify.annotations.NullMarked;
