/**
 * SQL values as plain Java objects. The packages below compute with them, for casts and functions.
 */
@NullMarked
package dev.fixpoint.value;

import org.jspecify.annotations.NullMarked;
