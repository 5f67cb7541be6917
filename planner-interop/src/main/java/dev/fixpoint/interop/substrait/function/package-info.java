/** Says what Spark's functions and casts mean with those of Substrait's standard extensions. */
@NullMarked
package dev.fixpoint.interop.substrait.function;

import org.jspecify.annotations.NullMarked;
