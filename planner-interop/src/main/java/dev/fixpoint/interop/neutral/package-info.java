/** Rewrites a plan so that it depends on no setting, for the writers. */
@NullMarked
package dev.fixpoint.interop.neutral;

import org.jspecify.annotations.NullMarked;
