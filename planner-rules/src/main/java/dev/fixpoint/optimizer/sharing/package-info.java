/** Computes once what a plan asks for several times. */
@NullMarked
package dev.fixpoint.optimizer.sharing;

import org.jspecify.annotations.NullMarked;
