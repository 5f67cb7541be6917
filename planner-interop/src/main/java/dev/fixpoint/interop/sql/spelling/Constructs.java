package dev.fixpoint.interop.sql.spelling;

/** The names under which a dialect spells what is not a function. No function is in upper case. */
public final class Constructs {
  public static final String CAST = "CAST";
  public static final String TRY_CAST = "TRY_CAST";

  /** Before an operator's name: its negation. Where it is missing, NOT is written. */
  public static final String NOT = "NOT_";

  /** The clause, for a count; for an offset; for a count and an offset. */
  public static final String LIMIT = "LIMIT";

  public static final String OFFSET = "OFFSET";
  public static final String LIMIT_OFFSET = "LIMIT_OFFSET";

  /** A clause in the place of LIMIT that keeps every row, and through which nothing is pushed. */
  public static final String BARRIER = "BARRIER";

  /** For an engine without such a clause: a true condition that no other overtakes. */
  public static final String BARRIER_CONDITION = "BARRIER_CONDITION";

  /** A value as a key to sort by, in Spark's order. */
  public static final String SORT_KEY = "SORT_KEY";

  /** The distance $2 of a RANGE frame over the key $1. */
  public static final String RANGE_OFFSET = "RANGE_OFFSET";

  /** A column of a recursive CTE, in the anchor and in the step. */
  public static final String RECURSIVE_COLUMN = "RECURSIVE_COLUMN";

  /** The body $1 with the parameters that follow it. */
  public static final String LAMBDA = "LAMBDA";

  /** The expression $3, in which the name $2 stands for $1, which is evaluated once. */
  public static final String APPLY = "APPLY";

  /** A constant that the engine must not compute with while it plans. */
  public static final String OPAQUE = "OPAQUE";

  /** The empty select list, over a subquery whose only column is $1. */
  public static final String NO_COLUMNS = "NO_COLUMNS";

  /** A value that fits its type in the plan, but has another in the engine. */
  public static final String STORED = "STORED";

  /** A CHAR column, with the blanks up to its length $2. */
  public static final String PADDED = "PADDED";

  /** The conditions $1 and $2, of which the second is computed only if the first leaves it open. */
  public static final String AND_THEN = "AND_THEN";

  public static final String OR_ELSE = "OR_ELSE";

  /** An operand of arithmetic that the engine must not regroup with its neighbours. */
  public static final String UNGROUPED = "UNGROUPED";

  /** Before an aggregate's name: its value for the array $1, where it is no window function. */
  public static final String OF_ARRAY = "OF_ARRAY_";

  /** The sum of the product $1, whose factors follow it, in a form that is quicker on many rows. */
  public static final String SUM_OF_PRODUCT = "SUM_OF_PRODUCT";

  private Constructs() {}
}
