/** The root nodes of resolved statements that store a query's result or change a table. */
@NullMarked
package dev.fixpoint.write;

import org.jspecify.annotations.NullMarked;
