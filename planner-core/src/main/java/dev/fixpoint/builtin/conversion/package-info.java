/** Casts written as functions, and values from and to formatted text. */
@NullMarked
package dev.fixpoint.builtin.conversion;

import org.jspecify.annotations.NullMarked;
