/** Answers questions about a query that has been analyzed. */
@NullMarked
package dev.fixpoint.analyzer.result;

import org.jspecify.annotations.NullMarked;
