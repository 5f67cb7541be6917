/** Resolves a SELECT, and turns its clauses into plan nodes one by one. */
@NullMarked
package dev.fixpoint.analyzer.select;

import org.jspecify.annotations.NullMarked;
