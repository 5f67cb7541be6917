/** Spark's standard library, one class for each family of functions. */
@NullMarked
package dev.fixpoint.builtin;

import org.jspecify.annotations.NullMarked;
