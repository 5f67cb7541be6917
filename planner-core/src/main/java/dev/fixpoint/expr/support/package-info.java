/** What evaluating an expression needs, and an engine should not touch. */
@NullMarked
package dev.fixpoint.expr.support;

import org.jspecify.annotations.NullMarked;
