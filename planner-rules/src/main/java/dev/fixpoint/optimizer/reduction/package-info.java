/** Filters the costly input of a join by the keys that another input has. */
@NullMarked
package dev.fixpoint.optimizer.reduction;

import org.jspecify.annotations.NullMarked;
