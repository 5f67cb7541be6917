/** Rules for inputs that have no row, or just one. */
@NullMarked
package dev.fixpoint.optimizer.rowcount;

import org.jspecify.annotations.NullMarked;
