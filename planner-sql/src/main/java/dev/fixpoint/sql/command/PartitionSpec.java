package dev.fixpoint.sql.command;

import dev.fixpoint.diagnostic.Span;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.sql.parser.ParsedStatement.Name;
import io.vavr.collection.Array;
import io.vavr.control.Option;

/** {@code PARTITION (day = 'mon', hour)}: the partitions that meet all its terms. */
public record PartitionSpec(Array<Term> terms, Span span) {
  /**
   * A column and its value. Without a value, any will do.
   *
   * @param operator {@code =}, or in Hive's DROP PARTITION any comparison
   */
  public record Term(Name column, String operator, Option<Expression> value) {}
}
