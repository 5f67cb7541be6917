/** Splits aggregate functions into partial and final steps. */
@NullMarked
package dev.fixpoint.optimizer.regroup;

import org.jspecify.annotations.NullMarked;
