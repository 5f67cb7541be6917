/** Turns subqueries and lateral joins into plain joins. */
@NullMarked
package dev.fixpoint.optimizer.subquery;

import org.jspecify.annotations.NullMarked;
