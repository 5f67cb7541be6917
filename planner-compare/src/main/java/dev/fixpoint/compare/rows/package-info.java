/** Makes up rows for the tables of a plan, from what its conditions ask for. */
@NullMarked
package dev.fixpoint.compare.rows;

import org.jspecify.annotations.NullMarked;
