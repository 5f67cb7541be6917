/** Bags as sums over first-order formulas, and the rewrites that bring those to a normal form. */
@NullMarked
package dev.fixpoint.compare.logic;

import org.jspecify.annotations.NullMarked;
