/** Rules that simplify scalar expressions. */
@NullMarked
package dev.fixpoint.optimizer.expression;

import org.jspecify.annotations.NullMarked;
