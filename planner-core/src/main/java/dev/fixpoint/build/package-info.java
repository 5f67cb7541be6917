/** Builds plans without SQL. */
@NullMarked
package dev.fixpoint.build;

import org.jspecify.annotations.NullMarked;
