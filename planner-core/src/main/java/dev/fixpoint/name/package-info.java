/** Finds a name among others: in any letter case, or misspelled. */
@NullMarked
package dev.fixpoint.name;

import org.jspecify.annotations.NullMarked;
