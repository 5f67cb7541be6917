package dev.fixpoint.sql.parser;

import dev.fixpoint.diagnostic.Span;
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

  /** The unresolved plan of a query or a write; none for a command. */
  default Option<LogicalPlan> asPlan() {
    return Option.none();
  }

  /** A query. */
  record Select(LogicalPlan plan) implements ParsedStatement {
    @Override
    public Option<LogicalPlan> asPlan() {
      return Option.some(plan);
    }
  }

  /** INSERT, UPDATE, DELETE or MERGE. */
  record RowChange(LogicalPlan plan) implements ParsedStatement {
    @Override
    public Option<LogicalPlan> asPlan() {
      return Option.some(plan);
    }
  }

  /** EXPLAIN of a query or a write. */
  record Explain(LogicalPlan plan, boolean extended) implements ParsedStatement {}
}
