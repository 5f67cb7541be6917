/** Judges a rewrite, and searches for a plan on which it is wrong. */
@NullMarked
package dev.fixpoint.testkit.check;

import org.jspecify.annotations.NullMarked;
