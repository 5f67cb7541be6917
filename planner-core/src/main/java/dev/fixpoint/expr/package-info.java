/** Resolved expressions, and the descriptors that tell rules how a call behaves. */
@NullMarked
package dev.fixpoint.expr;

import org.jspecify.annotations.NullMarked;
