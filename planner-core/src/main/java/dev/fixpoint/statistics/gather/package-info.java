/** Computes statistics from a table's data, wherever that is stored. */
@NullMarked
package dev.fixpoint.statistics.gather;

import org.jspecify.annotations.NullMarked;
