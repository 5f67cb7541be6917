/** The special cases of coercion, for the built-in functions and the analyzer. */
@NullMarked
package dev.fixpoint.cast.support;

import org.jspecify.annotations.NullMarked;
