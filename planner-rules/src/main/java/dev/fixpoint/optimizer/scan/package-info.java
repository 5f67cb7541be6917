/** Hands work to the sources of tables that can take it. */
@NullMarked
package dev.fixpoint.optimizer.scan;

import org.jspecify.annotations.NullMarked;
