/**
 * What the parser and the plan builder make, and the analyzer resolves: plans and expressions as
 * they were written, each with its span. Spans play no part in equality.
 */
@NullMarked
package dev.fixpoint.unresolved;

import org.jspecify.annotations.NullMarked;
