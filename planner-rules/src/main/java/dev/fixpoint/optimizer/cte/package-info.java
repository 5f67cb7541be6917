/** Decides which common table expressions stay shared. */
@NullMarked
package dev.fixpoint.optimizer.cte;

import org.jspecify.annotations.NullMarked;
