/** The commands that measure the planner. */
@NullMarked
package dev.fixpoint.benchmarks;

import org.jspecify.annotations.NullMarked;
