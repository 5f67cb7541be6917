/** Rules for unions, intersections and differences. */
@NullMarked
package dev.fixpoint.optimizer.set;

import org.jspecify.annotations.NullMarked;
