/** Rules for what depends on the order of rows: sorts, limits and windows. */
@NullMarked
package dev.fixpoint.optimizer.order;

import org.jspecify.annotations.NullMarked;
