/** The analyzer's rules for FROM items, joins, set operations and CTEs. */
@NullMarked
package dev.fixpoint.analyzer.relation;

import org.jspecify.annotations.NullMarked;
