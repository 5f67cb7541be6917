package dev.fixpoint.expr;

import io.vavr.collection.Array;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What a {@link Call} is bound to: how to evaluate it, and what rules may assume. Unless declared
 * otherwise it is deterministic, accepts NULL and may fail.
 *
 * <p>Calls with the same {@link RoutineId}, arguments and type must mean the same, so whatever else
 * decides the result belongs among the arguments, as a literal.
 */
public final class Routine {
  /** Computes a call's value. It evaluates the arguments itself, so it may leave some out. */
  @FunctionalInterface
  public interface Implementation {
    @Nullable Object evaluate(Call call, Environment environment);
  }

  private final RoutineId id;
  private final Implementation implementation;
  private final Operator operator;
  private final NullBehavior nulls;
  private final Volatility volatility;
  private final @Nullable Predicate<Array<Expression>> canFail;
  private final boolean infix;

  private Routine(
      RoutineId id,
      Implementation implementation,
      Operator operator,
      NullBehavior nulls,
      Volatility volatility,
      @Nullable Predicate<Array<Expression>> canFail,
      boolean infix) {
    this.id = id;
    this.implementation = implementation;
    this.operator = operator;
    this.nulls = nulls;
    this.volatility = volatility;
    this.canFail = canFail;
    this.infix = infix;
  }

  /** An engine's routine that promises nothing yet but to be deterministic. */
  public static Routine of(String name, Implementation implementation) {
    return of(RoutineId.user(name), implementation);
  }

  public static Routine of(RoutineId id, Implementation implementation) {
    return new Routine(
        id,
        implementation,
        Operator.FUNCTION,
        NullBehavior.UNKNOWN,
        Volatility.DETERMINISTIC,
        Routine::always,
        false);
  }

  /** Lets rules treat its calls as the operator, whose meaning it must then have exactly. */
  public Routine withOperator(Operator tag) {
    return new Routine(id, implementation, tag, nulls, volatility, canFail, infix);
  }

  public Routine withNulls(NullBehavior behavior) {
    return new Routine(id, implementation, operator, behavior, volatility, canFail, infix);
  }

  public Routine withVolatility(Volatility level) {
    return new Routine(id, implementation, operator, nulls, level, canFail, infix);
  }

  public Routine withCanFail(boolean mayThrow) {
    return new Routine(
        id, implementation, operator, nulls, volatility, mayThrow ? Routine::always : null, infix);
  }

  /** Lets only the calls fail whose arguments pass a test, as a divisor that may be zero does. */
  public Routine failingIf(Predicate<Array<Expression>> mayThrow) {
    return new Routine(id, implementation, operator, nulls, volatility, mayThrow, infix);
  }

  /** Has the name written between two arguments. */
  public Routine asInfix() {
    return new Routine(id, implementation, operator, nulls, volatility, canFail, true);
  }

  public RoutineId id() {
    return id;
  }

  /** For messages. To recognise a routine, use {@link #id}. */
  public String name() {
    return id.name();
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

  /** Whether some call of it can fail. */
  public boolean canFail() {
    return canFail != null;
  }

  /** Whether its call on these arguments can fail, though they do not. */
  public boolean canFail(Array<Expression> arguments) {
    return canFail != null && canFail.test(arguments);
  }

  boolean isInfix() {
    return infix;
  }

  private static boolean always(Array<Expression> arguments) {
    return true;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Routine that
        && operator == that.operator
        && nulls == that.nulls
        && id.equals(that.id);
  }

  @Override
  public int hashCode() {
    return id.hashCode();
  }

  @Override
  public String toString() {
    return id.toString();
  }
}
