/** Writes plans as Substrait. */
@NullMarked
package dev.fixpoint.interop.substrait;

import org.jspecify.annotations.NullMarked;
