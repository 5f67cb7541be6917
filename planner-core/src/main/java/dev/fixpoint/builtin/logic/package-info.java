/** Comparisons, logical operators, and the functions that choose among their arguments. */
@NullMarked
package dev.fixpoint.builtin.logic;

import org.jspecify.annotations.NullMarked;
