/**
 * Resolves the expressions of one clause: names, calls, windows and subqueries, with their types.
 */
@NullMarked
package dev.fixpoint.analyzer.expression;

import org.jspecify.annotations.NullMarked;
