/** Translates plans to sums over formulas, and proves two of those equal. */
@NullMarked
package dev.fixpoint.compare.proof;

import org.jspecify.annotations.NullMarked;
