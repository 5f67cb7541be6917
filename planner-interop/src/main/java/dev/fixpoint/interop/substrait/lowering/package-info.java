/** Rewrites what Substrait or its consumers lack into nodes that they have. */
@NullMarked
package dev.fixpoint.interop.substrait.lowering;

import org.jspecify.annotations.NullMarked;
