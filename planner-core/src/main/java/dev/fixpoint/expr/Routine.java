package dev.fixpoint.expr;

import org.jspecify.annotations.Nullable;

/**
 * What a {@link Call} is bound to: how to evaluate it, and what rules may assume. Unless declared
 * otherwise it is deterministic, accepts NULL and may fail.
 *
 * <p>A routine is known by its name. Calls with the same name, arguments and type must mean the
 * same, so whatever else decides the result belongs among the arguments, as a literal.
 */
public final class Routine {
  /** Computes a call's value. It evaluates the arguments itself, so it may leave some out. */
  @FunctionalInterface
  public interface Implementation {
    @Nullable Object evaluate(Call call, Environment environment);
  }

  private final String name;
  private final Implementation implementation;
  private final Operator operator;
  private final NullBehavior nulls;
  private final Volatility volatility;
  private final boolean canFail;
  private final boolean infix;

  private Routine(
      String name,
      Implementation implementation,
      Operator operator,
      NullBehavior nulls,
      Volatility volatility,
      boolean canFail,
      boolean infix) {
    this.name = name;
    this.implementation = implementation;
    this.operator = operator;
    this.nulls = nulls;
    this.volatility = volatility;
    this.canFail = canFail;
    this.infix = infix;
  }

  /** A routine that promises nothing yet but to be deterministic. */
  public static Routine of(String name, Implementation implementation) {
    return new Routine(
        name,
        implementation,
        Operator.FUNCTION,
        NullBehavior.UNKNOWN,
        Volatility.DETERMINISTIC,
        true,
        false);
  }

  /** Lets rules treat its calls as the operator, whose meaning it must then have exactly. */
  public Routine withOperator(Operator tag) {
    return new Routine(name, implementation, tag, nulls, volatility, canFail, infix);
  }

  public Routine withNulls(NullBehavior behavior) {
    return new Routine(name, implementation, operator, behavior, volatility, canFail, infix);
  }

  public Routine withVolatility(Volatility level) {
    return new Routine(name, implementation, operator, nulls, level, canFail, infix);
  }

  public Routine withCanFail(boolean mayThrow) {
    return new Routine(name, implementation, operator, nulls, volatility, mayThrow, infix);
  }

  /** Has the name written between two arguments. */
  public Routine asInfix() {
    return new Routine(name, implementation, operator, nulls, volatility, canFail, true);
  }

  public String name() {
    return name;
  }

  Implementation implementation() {
    return implementation;
  }

  public Operator operator() {
    return operator;
  }

  public NullBehavior nulls() {
    return nulls;
  }

  public Volatility volatility() {
    return volatility;
  }

  public boolean canFail() {
    return canFail;
  }

  boolean isInfix() {
    return infix;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Routine that && operator == that.operator && name.equals(that.name);
  }

  @Override
  public int hashCode() {
    return name.hashCode();
  }

  @Override
  public String toString() {
    return name;
  }
}
