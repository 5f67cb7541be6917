/** What names resolve against: the columns of FROM items, CTEs, and enclosing queries. */
@NullMarked
package dev.fixpoint.analyzer.scope;

import org.jspecify.annotations.NullMarked;
