/** How time and memory grow with the size of a query. */
@NullMarked
package dev.fixpoint.benchmarks.scale;

import org.jspecify.annotations.NullMarked;
