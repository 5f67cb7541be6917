package dev.fixpoint.plan;

/** Which rows a join gives, and with which columns. */
public enum JoinType {
  /** Also a cross join, which is an inner join without a condition. */
  INNER,
  LEFT,
  RIGHT,
  FULL,
  /** The left rows that have a match. */
  SEMI,
  /** The left rows that have none. */
  ANTI,
  /**
   * Each left row once, with one more column: the three-valued OR of the join's mark test over the
   * row's matches, and false if it has none.
   */
  MARK,
  /** A left join that fails with SCALAR_SUBQUERY_TOO_MANY_ROWS if a left row has two matches. */
  SINGLE;

  public boolean outputsRight() {
    return this != SEMI && this != ANTI && this != MARK;
  }

  /** Whether a left row without a match is in the result. */
  public boolean keepsUnmatchedLeft() {
    return this != INNER && this != RIGHT && this != SEMI;
  }

  /** Whether the left columns can be padded with NULL, for a right row without a match. */
  public boolean padsLeft() {
    return this == RIGHT || this == FULL;
  }

  /** Whether the right columns can be padded with NULL, for a left row without a match. */
  public boolean padsRight() {
    return this == LEFT || this == FULL || this == SINGLE;
  }
}
