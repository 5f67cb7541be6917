package dev.fixpoint.expr;

/** Marks the routines whose meaning rules know. Every other routine is a {@link #FUNCTION}. */
public enum Operator {
  FUNCTION,

  /** Both sides of a comparison have one type. {@code a != b} is NOT over this. */
  EQUAL,
  NULL_SAFE_EQUAL,
  LESS,
  LESS_OR_EQUAL,
  GREATER,
  GREATER_OR_EQUAL,
  NOT,
  IS_NULL,
  IS_NOT_NULL,
  /** The value, then the list; all of one type. */
  IN,
  /** The value, the pattern and, if it is not the backslash, the escape character. */
  LIKE,
  /** Evaluates its arguments only as far as the first that is not NULL. */
  COALESCE,

  /** These six are the operators on numbers, not those on dates and intervals. */
  ADD,
  SUBTRACT,
  MULTIPLY,
  DIVIDE,
  REMAINDER,
  NEGATE,

  /** The fields' values; their names are in the call's type. */
  MAKE_STRUCT,
  MAKE_ARRAY,
  /** Keys and values in turn. */
  MAKE_MAP,
  /** The struct, and the field's 0-based position as an int literal. */
  STRUCT_FIELD,
  /** {@code array[index]}, from 0. */
  ARRAY_ELEMENT,
  /** {@code map[key]}. */
  MAP_VALUE;

  /** Whether this is one of the five comparisons that are NULL if either side is. */
  public boolean isComparison() {
    return this == EQUAL
        || this == LESS
        || this == LESS_OR_EQUAL
        || this == GREATER
        || this == GREATER_OR_EQUAL;
  }

  /** The comparison that means the same with its sides swapped. */
  public Operator mirrored() {
    return switch (this) {
      case LESS -> GREATER;
      case LESS_OR_EQUAL -> GREATER_OR_EQUAL;
      case GREATER -> LESS;
      case GREATER_OR_EQUAL -> LESS_OR_EQUAL;
      default -> this;
    };
  }
}
