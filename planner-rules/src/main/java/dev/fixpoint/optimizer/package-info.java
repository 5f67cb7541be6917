/** Rewrites an analyzed plan into a better one with the same columns and rows. */
@NullMarked
package dev.fixpoint.optimizer;

import org.jspecify.annotations.NullMarked;
