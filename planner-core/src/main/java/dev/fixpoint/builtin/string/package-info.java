/** Functions of strings and binaries. */
@NullMarked
package dev.fixpoint.builtin.string;

import org.jspecify.annotations.NullMarked;
