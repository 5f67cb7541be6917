/** Functions of arrays, maps and structs, with and without lambdas, and those that give rows. */
@NullMarked
package dev.fixpoint.builtin.collection;

import org.jspecify.annotations.NullMarked;
