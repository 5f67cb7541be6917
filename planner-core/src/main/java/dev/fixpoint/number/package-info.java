/** Arithmetic and formatting of SQL's numbers. */
@NullMarked
package dev.fixpoint.number;

import org.jspecify.annotations.NullMarked;
