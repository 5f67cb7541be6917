/** Time and allocation for each query of a workload, under JMH. */
@NullMarked
package dev.fixpoint.benchmarks.speed;

import org.jspecify.annotations.NullMarked;
