/** Generates tables, rows, and resolved, well-typed plans and expressions. */
@NullMarked
package dev.fixpoint.testkit.generate;

import org.jspecify.annotations.NullMarked;
