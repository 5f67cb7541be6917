/** Rules that change the types and the order of joins, or remove them. */
@NullMarked
package dev.fixpoint.optimizer.join;

import org.jspecify.annotations.NullMarked;
