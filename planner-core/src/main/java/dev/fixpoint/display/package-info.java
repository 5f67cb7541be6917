/** Text as a terminal shows it. */
@NullMarked
package dev.fixpoint.display;

import org.jspecify.annotations.NullMarked;
