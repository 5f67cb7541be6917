/** Arbitrary input: the fuzzer, and the heap over many different queries. */
@NullMarked
package dev.fixpoint.benchmarks.fuzz;

import org.jspecify.annotations.NullMarked;
