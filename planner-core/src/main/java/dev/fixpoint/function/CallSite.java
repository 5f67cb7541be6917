package dev.fixpoint.function;

import dev.fixpoint.cast.Coercion;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.Call;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Expressions;
import dev.fixpoint.expr.Lambda;
import dev.fixpoint.expr.Operator;
import dev.fixpoint.expr.RoutineCall;
import dev.fixpoint.expr.SortOrder;
import dev.fixpoint.settings.Settings;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.TypePattern;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * One call of a function, as the query has it. Its arguments are resolved, except for lambdas: the
 * function gives the types of their parameters to {@link #lambda}.
 */
public final class CallSite {
  /** An argument passed as {@code name => value}. */
  public record NamedArgument(String name, Expression value) {}

  /**
   * What an aggregate or window function can be called with besides arguments.
   *
   * @param ignoreNulls true for IGNORE NULLS, false for RESPECT NULLS
   */
  public record Modifiers(
      boolean isDistinct, Option<Boolean> ignoreNulls, Array<SortOrder> withinGroup) {
    public static final Modifiers NONE = new Modifiers(false, Option.none(), Array.empty());
  }

  private final String name;
  private final Array<Expression> arguments;
  private final Array<NamedArgument> namedArguments;
  private final Modifiers modifiers;
  private final CallContext context;
  private final Coercion coercion;

  /** Shared with the sites that are made from this one. */
  private final AtomicBoolean hasReadConstant;

  private CallSite(
      String name,
      Array<Expression> arguments,
      Array<NamedArgument> namedArguments,
      Modifiers modifiers,
      CallContext context,
      Coercion coercion,
      AtomicBoolean hasReadConstant) {
    this.name = name;
    this.arguments = arguments;
    this.namedArguments = namedArguments;
    this.modifiers = modifiers;
    this.context = context;
    this.coercion = coercion;
    this.hasReadConstant = hasReadConstant;
  }

  /**
   * A call for {@link SqlFunction#bind}; outside the analyzer, give {@link CallContext#DEFAULT}.
   */
  public static CallSite of(String name, Array<Expression> arguments, CallContext context) {
    return new CallSite(
        name.toLowerCase(Locale.ROOT),
        arguments,
        Array.empty(),
        Modifiers.NONE,
        context,
        context.coercion(),
        new AtomicBoolean());
  }

  public CallSite withArguments(Array<Expression> positional) {
    return new CallSite(
        name, positional, namedArguments, modifiers, context, coercion, hasReadConstant);
  }

  public CallSite withNamedArguments(Array<NamedArgument> named) {
    return new CallSite(name, arguments, named, modifiers, context, coercion, hasReadConstant);
  }

  public CallSite withModifiers(Modifiers given) {
    return new CallSite(name, arguments, namedArguments, given, context, coercion, hasReadConstant);
  }

  public CallSite withCoercion(Coercion other) {
    return new CallSite(
        name, arguments, namedArguments, modifiers, context, other, hasReadConstant);
  }

  /** The name or alias that was called, in lower case. */
  public String name() {
    return name;
  }

  /** The positional arguments. */
  public Array<Expression> arguments() {
    return arguments;
  }

  public int size() {
    return arguments.size();
  }

  public Expression argument(int index) {
    return arguments.get(index);
  }

  public DataType type(int index) {
    return arguments.get(index).type();
  }

  /** Empty once a {@link Signature} has put them in their places. */
  public Array<NamedArgument> namedArguments() {
    return namedArguments;
  }

  public Modifiers modifiers() {
    return modifiers;
  }

  public CallContext context() {
    return context;
  }

  public Coercion coercion() {
    return coercion;
  }

  /** The settings of the session, or of the view that the call stands in. */
  public Settings settings() {
    return coercion.settings();
  }

  /** The name that an argument has as the field of a struct: its own, or else col1, col2... */
  public String fieldName(int index) {
    Option<String> given = context.argumentName(index);
    if (given.isDefined()) {
      return given.get();
    }
    if (argument(index) instanceof Call access && access.is(Operator.STRUCT_FIELD)) {
      return Expressions.fieldOf(access).name();
    }
    return argument(index) instanceof Column column ? column.name() : "col" + (index + 1);
  }

  /** Whether an argument is a lambda, which has no type until {@link #lambda} resolves it. */
  public boolean isLambda(int index) {
    return !argument(index).isResolved() || argument(index) instanceof Lambda;
  }

  /** How many parameters a lambda declares; 0 for an argument that is not a lambda. */
  public int lambdaArity(int index) {
    if (argument(index) instanceof Lambda lambda) {
      return lambda.parameters().size();
    }
    return isLambda(index) ? context.lambdaArity(argument(index)) : 0;
  }

  /** An argument as a lambda over these types. One that is not a lambda becomes the body of one. */
  public Lambda lambda(int index, DataType... parameterTypes) {
    Expression argument = argument(index);
    if (!isLambda(index)) {
      return new Lambda(Array.empty(), argument);
    }
    if (argument instanceof Lambda constant && constant.parameters().isEmpty()) {
      return constant;
    }
    if (lambdaArity(index) != parameterTypes.length) {
      throw new SqlException(
          "INVALID_LAMBDA_FUNCTION_CALL",
          "the lambda of `"
              + name
              + "` must have "
              + parameterTypes.length
              + " parameters, not "
              + lambdaArity(index));
    }
    return argument instanceof Lambda resolved
        ? resolved
        : context.resolveLambda(argument, Array.of(parameterTypes));
  }

  /**
   * The value of an argument that must be a constant; DATATYPE_MISMATCH if it is not one. When a
   * rule replaces a constant of the bound call, the function binds it again.
   */
  public @Nullable Object constant(int index) {
    if (!argument(index).isFoldable()) {
      throw mismatch("argument " + (index + 1) + " must be a constant");
    }
    hasReadConstant.set(true);
    return argument(index).constantValue();
  }

  /** The value of an argument that must be a constant other than NULL. */
  public Object nonNullConstant(int index) {
    Object value = constant(index);
    if (value == null) {
      throw mismatch("argument " + (index + 1) + " must not be NULL");
    }
    return value;
  }

  /** An argument, implicitly cast to what a parameter takes; DATATYPE_MISMATCH if it cannot be. */
  public Expression coerced(int index, TypePattern parameter) {
    Option<Expression> coerced = coercion().implicitCast(argument(index), parameter);
    if (coerced.isEmpty()) {
      throw mismatch("argument " + (index + 1) + " must be " + parameter);
    }
    return coerced.get();
  }

  /** All arguments, cast to their common type; DATATYPE_MISMATCH if they have none. */
  public Array<Expression> unifiedArguments() {
    return coercion().unify(arguments, "the arguments of `" + name + "`");
  }

  /** A DATATYPE_MISMATCH for this call, to be thrown. */
  public SqlException mismatch(String reason) {
    return new SqlException("DATATYPE_MISMATCH", "cannot call " + this + ": " + reason);
  }

  /** An error for a clause like DISTINCT that this function does not take, to be thrown. */
  public SqlException unsupportedClause(String clause) {
    return new SqlException("INVALID_SQL_SYNTAX", "`" + name + "` does not take " + clause);
  }

  /**
   * Lets the call that a function has made of this site follow its constants, if they were read. A
   * binder that gives a call of something else, or leaves arguments out, has to see to that itself.
   */
  Expression followingConstants(Expression bound, SqlFunction function) {
    if (!hasReadConstant.get() || !(bound instanceof RoutineCall call) || call.hasRebinder()) {
      return bound;
    }
    String routine = call.id().name();
    boolean isOwn = routine.equals(function.name()) || function.aliases().contains(routine);
    if (!isOwn || !(call.id().isBuiltin() || call.arguments().size() == size())) {
      return bound;
    }
    CallContext lasting = context.detached();
    return call.withRebinder(others -> function.bind(of(routine, others, lasting)));
  }

  /** Fails if the call has DISTINCT, IGNORE NULLS, RESPECT NULLS or WITHIN GROUP. */
  void requireNoModifiers() {
    if (modifiers.isDistinct()) {
      throw unsupportedClause("DISTINCT");
    }
    if (modifiers.ignoreNulls().isDefined()) {
      throw unsupportedClause("IGNORE NULLS or RESPECT NULLS");
    }
    if (!modifiers.withinGroup().isEmpty()) {
      throw unsupportedClause("WITHIN GROUP");
    }
  }

  /** The name with the types of the arguments: {@code round(string, int)}. */
  @Override
  public String toString() {
    int shown = Math.min(size(), 10);
    Array<String> types = Array.tabulate(shown, i -> isLambda(i) ? "lambda" : type(i).name());
    return types.mkString("`" + name + "`(", ", ", shown < size() ? ", ...)" : ")");
  }
}
