/**
 * The table of Spark's standard library. The packages below declare it, one class for each family.
 */
@NullMarked
package dev.fixpoint.builtin;

import org.jspecify.annotations.NullMarked;
