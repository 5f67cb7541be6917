/** Which types convert to which, explicitly and implicitly, and how their values do. */
@NullMarked
package dev.fixpoint.cast;

import org.jspecify.annotations.NullMarked;
