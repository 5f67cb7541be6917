/** Functions of several rows: aggregates, and those that need a window. */
@NullMarked
package dev.fixpoint.builtin.aggregate;

import org.jspecify.annotations.NullMarked;
