/** The reference interpreter: what a resolved plan means, as plain code that gives its rows. */
@NullMarked
package dev.fixpoint.interpreter;

import org.jspecify.annotations.NullMarked;
