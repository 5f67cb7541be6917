/** Splits a plan between the databases that hold its tables. */
@NullMarked
package dev.fixpoint.interop.federation;

import org.jspecify.annotations.NullMarked;
