/** Resolves the statements that write: their targets, assignments, store casts and checks. */
@NullMarked
package dev.fixpoint.analyzer.write;

import org.jspecify.annotations.NullMarked;
