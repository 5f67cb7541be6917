/** SQL types, and how their values are held and compared. */
@NullMarked
package dev.fixpoint.type;

import org.jspecify.annotations.NullMarked;
