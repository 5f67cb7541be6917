package dev.fixpoint.sql.parser;

import dev.fixpoint.diagnostic.Span;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.unresolved.UnresolvedAttribute;
import io.vavr.collection.Array;
import io.vavr.control.Option;

/**
 * What a statement asks for, with its queries as unresolved plans. Commands are defined elsewhere.
 */
public interface ParsedStatement {
  /** A name as it was written. */
  record Name(Array<String> parts, Span span) {
    public UnresolvedAttribute asColumn() {
      return new UnresolvedAttribute(parts, span);
    }

    public String last() {
      return parts.last();
    }

    @Override
    public String toString() {
      return String.join(".", parts);
    }
  }

  /** A query. */
  record Select(LogicalPlan plan) implements ParsedStatement {}

  /** EXPLAIN of a query. */
  record Explain(LogicalPlan plan, boolean extended) implements ParsedStatement {}

  /** A column in INSERT's PARTITION clause, with its value if all rows have the same. */
  record PartitionValue(Name column, Option<Expression> value) {}

  /**
   * The rows of a query, and where they go.
   *
   * @param columns empty if the query's columns go by position or by their own names
   */
  record Insertion(
      Name table,
      boolean overwrite,
      Array<PartitionValue> partition,
      Array<Name> columns,
      boolean byName,
      LogicalPlan source) {}

  /** INSERT, or several of them that share a FROM clause. */
  record Insert(Array<Insertion> insertions) implements ParsedStatement {}
}
