/** Decides whether two queries are the same: by a proof, or by rows on which they differ. */
@NullMarked
package dev.fixpoint.compare;

import org.jspecify.annotations.NullMarked;
