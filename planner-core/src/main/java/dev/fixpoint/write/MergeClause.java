package dev.fixpoint.write;

import dev.fixpoint.expr.Expression;
import io.vavr.collection.Array;

/**
 * One WHEN clause of a {@link Merge}.
 *
 * @param condition the literal TRUE if the clause has none
 * @param assignments in the table's order: for INSERT all columns but an identity column that the
 *     table fills, for UPDATE those that change, and none for DELETE
 */
public record MergeClause(
    When when, Expression condition, Action action, Array<Assignment> assignments) {
  /** Which rows a clause is tried on, and so which columns it can read. */
  public enum When {
    /** A target row and a source row that match. */
    MATCHED,
    /** A source row that matches no target row. */
    NOT_MATCHED,
    /** A target row that matches no source row. */
    NOT_MATCHED_BY_SOURCE;

    /** As SQL spells it after WHEN. */
    public String sql() {
      return name().replace('_', ' ');
    }
  }

  /** INSERT goes with {@link When#NOT_MATCHED}, and the other two with the rest. */
  public enum Action {
    INSERT,
    UPDATE,
    DELETE
  }

  Array<Expression> expressions() {
    return assignments.map(Assignment::value).prepend(condition);
  }

  MergeClause withExpressions(Array<Expression> expressions) {
    return new MergeClause(
        when, expressions.head(), action, Assignment.withValues(assignments, expressions.tail()));
  }
}
