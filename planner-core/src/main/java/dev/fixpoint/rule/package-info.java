/** Rewrite rules, their batches, and what watches them run. */
@NullMarked
package dev.fixpoint.rule;

import org.jspecify.annotations.NullMarked;
