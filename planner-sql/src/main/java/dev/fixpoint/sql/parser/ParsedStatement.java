package dev.fixpoint.sql.parser;

import dev.fixpoint.diagnostic.Span;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.name.StorageFormats;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.unresolved.UnresolvedAttribute;
import dev.fixpoint.unresolved.UnresolvedIdentifiers;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.function.Function;

/**
 * What a statement asks for, with its queries as unresolved plans. Commands are defined elsewhere.
 */
public interface ParsedStatement {
  /** A name as it was written. */
  record Name(Array<String> parts, Span span) {
    public UnresolvedAttribute asColumn() {
      return new UnresolvedAttribute(parts, span);
    }

    /** Whether it is a format and a path, as in {@code delta.`/data/orders`}. */
    public boolean isPath() {
      return parts.size() == 2 && StorageFormats.isPath(parts.head(), parts.last());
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

  /**
   * A statement that cannot be parsed before the arguments of its IDENTIFIER clauses have values.
   *
   * @param parser takes the value of each; its result may be incomplete again
   */
  record Incomplete(
      Array<Expression> arguments, Function<Array<String>, ParsedStatement> parser, Span span)
      implements ParsedStatement {
    /** A plan that the analyzer completes, and that then is what the function makes of it. */
    LogicalPlan toPlan(Function<ParsedStatement, LogicalPlan> finish) {
      return new UnresolvedIdentifiers(arguments, parser.andThen(finish), span);
    }
  }

  /** EXPLAIN of a query or a write. */
  record Explain(LogicalPlan plan, Detail detail) implements ParsedStatement {
    /** The word after EXPLAIN. */
    public enum Detail {
      NONE,
      EXTENDED,
      COST,
      ANALYZE
    }
  }
}
