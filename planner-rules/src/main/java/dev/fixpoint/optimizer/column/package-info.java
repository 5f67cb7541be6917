/** Rules about projections and the columns that a plan carries. */
@NullMarked
package dev.fixpoint.optimizer.column;

import org.jspecify.annotations.NullMarked;
