/** The arithmetic and bitwise operators, and functions of numbers. */
@NullMarked
package dev.fixpoint.builtin.math;

import org.jspecify.annotations.NullMarked;
