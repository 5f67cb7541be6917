package dev.fixpoint.analyzer.expression;

import dev.fixpoint.diagnostic.SqlException;
import org.jspecify.annotations.Nullable;

/** Where an expression stands, which decides what it may hold. */
public enum Clause {
  SELECT("SELECT", null, null),
  PIPE_EXTEND("|> EXTEND and |> SET", "PIPE_OPERATOR_CONTAINS_AGGREGATE_FUNCTION", null),
  WHERE("WHERE", "INVALID_WHERE_CONDITION", "WINDOW_FUNCTION_NOT_ALLOWED_IN_CLAUSE"),
  ON("ON", "UNSUPPORTED_EXPR_FOR_OPERATOR", "UNSUPPORTED_EXPR_FOR_OPERATOR"),
  GROUP_BY("GROUP BY", "GROUP_BY_AGGREGATE", "UNSUPPORTED_EXPR_FOR_OPERATOR"),
  HAVING("HAVING", null, "WINDOW_FUNCTION_NOT_ALLOWED_IN_CLAUSE"),
  QUALIFY("QUALIFY", null, null),
  ORDER_BY("ORDER BY", null, null),
  VALUES("VALUES", "INVALID_INLINE_TABLE", "INVALID_INLINE_TABLE"),
  LIMIT("LIMIT and OFFSET", "INVALID_LIMIT_LIKE_EXPRESSION", "INVALID_LIMIT_LIKE_EXPRESSION"),
  FROM("FROM", "UNSUPPORTED_EXPR_FOR_OPERATOR", "UNSUPPORTED_EXPR_FOR_OPERATOR"),
  PIVOT("PIVOT", null, "UNSUPPORTED_EXPR_FOR_OPERATOR"),
  ASSIGNMENT("an assignment", "UNSUPPORTED_EXPR_FOR_OPERATOR", "UNSUPPORTED_EXPR_FOR_OPERATOR"),
  WHEN("WHEN", "UNSUPPORTED_MERGE_CONDITION", "UNSUPPORTED_EXPR_FOR_OPERATOR"),
  IDENTIFIER("IDENTIFIER", "NOT_A_CONSTANT_STRING", "NOT_A_CONSTANT_STRING"),
  ENGINE_NODE("an engine's node", "UNSUPPORTED_EXPR_FOR_OPERATOR", "UNSUPPORTED_EXPR_FOR_OPERATOR"),
  STANDALONE(
      "an expression by itself", "UNSUPPORTED_EXPR_FOR_OPERATOR", "UNSUPPORTED_EXPR_FOR_OPERATOR");

  private final String title;
  private final @Nullable String aggregateError;
  private final @Nullable String windowError;

  Clause(String title, @Nullable String aggregateError, @Nullable String windowError) {
    this.title = title;
    this.aggregateError = aggregateError;
    this.windowError = windowError;
  }

  public void requireAggregatesAllowed() {
    if (aggregateError != null) {
      throw new SqlException(aggregateError, "an aggregate function cannot stand in " + title);
    }
  }

  public void requireWindowsAllowed() {
    if (windowError != null) {
      throw new SqlException(windowError, "a window function cannot stand in " + title);
    }
  }

  @Override
  public String toString() {
    return title;
  }
}
