package dev.fixpoint.sql.command;

import dev.fixpoint.expr.Expression;
import dev.fixpoint.sql.parser.ParsedStatement.Name;
import io.vavr.collection.Array;

/**
 * What a command names of a table, so that it can be checked.
 *
 * @param bringsRows whether the table gets rows that no script shows, as from LOAD DATA
 * @param removesRows whether those take the place of the rows that it had
 */
public record Mentions(
    Array<Name> columns,
    Array<PartitionSpec> partitions,
    Array<Expression> conditions,
    boolean bringsRows,
    boolean removesRows) {
  public static final Mentions NONE =
      new Mentions(Array.empty(), Array.empty(), Array.empty(), false, false);
}
