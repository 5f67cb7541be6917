/** Finds rows on which two queries differ, shrinks them, and writes them as SQL. */
@NullMarked
package dev.fixpoint.compare.witness;

import org.jspecify.annotations.NullMarked;
