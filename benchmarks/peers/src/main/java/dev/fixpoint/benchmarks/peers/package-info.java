/** The planners that Fixpoint is timed beside. */
@NullMarked
package dev.fixpoint.benchmarks.peers;

import org.jspecify.annotations.NullMarked;
