/** Rules that move, merge, infer and remove the conditions of filters and joins. */
@NullMarked
package dev.fixpoint.optimizer.predicate;

import org.jspecify.annotations.NullMarked;
