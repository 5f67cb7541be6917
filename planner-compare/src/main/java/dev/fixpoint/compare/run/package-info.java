/** Finds every result that SQL allows a plan, where limits, ties and chance leave a choice. */
@NullMarked
package dev.fixpoint.compare.run;

import org.jspecify.annotations.NullMarked;
