package dev.fixpoint.type;

/**
 * The types that a function's parameter takes. A {@link DataType} is the pattern of just itself.
 * Its {@code toString} names it in messages.
 */
public interface TypePattern {
  /** Whether a value of the type is taken as it is, without a cast. */
  boolean matches(DataType type);
}
