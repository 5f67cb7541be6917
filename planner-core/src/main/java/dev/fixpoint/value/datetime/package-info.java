/** Dates, times and intervals as plain values: reading them, printing them, and their calendar. */
@NullMarked
package dev.fixpoint.value.datetime;

import org.jspecify.annotations.NullMarked;
