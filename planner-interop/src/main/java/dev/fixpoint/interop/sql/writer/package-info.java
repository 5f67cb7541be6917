/**
 * Turns a plan into a query, bottom-up. Each node adds its clause to the SELECT that its child left
 * open, or else makes that SELECT a subquery and starts the next.
 */
@NullMarked
package dev.fixpoint.interop.sql.writer;

import org.jspecify.annotations.NullMarked;
