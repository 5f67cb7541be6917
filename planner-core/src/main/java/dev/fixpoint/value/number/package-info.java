/** Arithmetic and formatting of SQL's numbers. */
@NullMarked
package dev.fixpoint.value.number;

import org.jspecify.annotations.NullMarked;
