package dev.fixpoint.write;

import dev.fixpoint.expr.Expression;

/**
 * A constraint on each row that a write inserts or updates. The statement fails with
 * CHECK_CONSTRAINT_VIOLATION if the condition is false; NULL passes.
 *
 * @param condition reads {@link WriteTarget#row}, which here stands for the new row
 */
public record RowCheck(String name, Expression condition) {}
