/** Rules for DISTINCT, aggregates and grouping sets. */
@NullMarked
package dev.fixpoint.optimizer.aggregate;

import org.jspecify.annotations.NullMarked;
