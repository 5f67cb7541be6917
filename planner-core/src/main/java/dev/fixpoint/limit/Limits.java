package dev.fixpoint.limit;

/** The sizes past which a statement is refused with {@code LIMIT_EXCEEDED}. */
public final class Limits {
  public static final Limits DEFAULT = new Limits(16 << 20, 2_000, 100_000);

  private final int statementLength;
  private final int nesting;
  private final int columns;

  private Limits(int statementLength, int nesting, int columns) {
    if (statementLength <= 0 || nesting <= 0 || columns <= 0) {
      throw new IllegalArgumentException("a limit must be positive");
    }
    this.statementLength = statementLength;
    this.nesting = nesting;
    this.columns = columns;
  }

  /** The most characters in one statement. */
  public int statementLength() {
    return statementLength;
  }

  /** The most levels of brackets, subqueries and views. A flat chain of operators is one level. */
  public int nesting() {
    return nesting;
  }

  /** The most columns in one row, of a table, a join or a select list. */
  public int columns() {
    return columns;
  }

  public Limits withStatementLength(int characters) {
    return new Limits(characters, nesting, columns);
  }

  public Limits withNesting(int levels) {
    return new Limits(statementLength, levels, columns);
  }

  public Limits withColumns(int count) {
    return new Limits(statementLength, nesting, count);
  }
}
