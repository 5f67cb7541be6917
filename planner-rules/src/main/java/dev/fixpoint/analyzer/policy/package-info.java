/** Row filters and column masks, applied to what a statement reads and writes. */
@NullMarked
package dev.fixpoint.analyzer.policy;

import org.jspecify.annotations.NullMarked;
