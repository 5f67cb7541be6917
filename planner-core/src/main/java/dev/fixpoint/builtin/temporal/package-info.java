/** Functions and operators on dates, times, timestamps and intervals. */
@NullMarked
package dev.fixpoint.builtin.temporal;

import org.jspecify.annotations.NullMarked;
