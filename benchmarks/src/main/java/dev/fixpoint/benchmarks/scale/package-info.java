/** How time and memory grow with the size of a query, and with the number of queries. */
@NullMarked
package dev.fixpoint.benchmarks.scale;

import org.jspecify.annotations.NullMarked;
