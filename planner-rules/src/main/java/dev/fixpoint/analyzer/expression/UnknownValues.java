package dev.fixpoint.analyzer.expression;

import dev.fixpoint.analyzer.context.AnalysisState;
import dev.fixpoint.analyzer.context.Faults;
import dev.fixpoint.analyzer.context.OpaqueCalls;
import dev.fixpoint.cast.Casts;
import dev.fixpoint.cast.Coercion;
import dev.fixpoint.catalog.StoredFunction;
import dev.fixpoint.catalog.TableName;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.AggregateCall;
import dev.fixpoint.expr.Call;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.GeneratorCall;
import dev.fixpoint.expr.WindowOnlyCall;
import dev.fixpoint.function.AggregateFunction;
import dev.fixpoint.function.CallSite;
import dev.fixpoint.function.Extractions;
import dev.fixpoint.function.SqlFunction;
import dev.fixpoint.function.TableFunction;
import dev.fixpoint.type.ArrayType;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.DataTypes;
import dev.fixpoint.type.MapType;
import dev.fixpoint.type.StructType;
import dev.fixpoint.type.UnknownType;
import dev.fixpoint.unresolved.UnresolvedFunction;
import io.vavr.collection.Array;
import io.vavr.collection.Iterator;
import io.vavr.control.Option;
import java.util.function.UnaryOperator;

/**
 * Resolves what is done with values of {@link UnknownType}.
 *
 * <p>A function that does not take just any type is tried with several likely ones. If all that fit
 * give one result type, the call has it: {@code length(u)} is an int, but {@code u + 1} is unknown.
 */
public final class UnknownValues {
  private static final DataType UNKNOWN = UnknownType.INSTANCE;
  private static final Array<DataType> LIKELY_TYPES =
      Array.of(
          DataTypes.STRING,
          DataTypes.INT,
          DataTypes.DOUBLE,
          DataTypes.decimal(10, 2),
          DataTypes.BOOLEAN,
          DataTypes.DATE,
          DataTypes.TIMESTAMP,
          DataTypes.array(UNKNOWN),
          DataTypes.map(UNKNOWN, UNKNOWN));

  private UnknownValues() {}

  static boolean areAmong(Array<Expression> values) {
    return values.exists(value -> value.isResolved() && UnknownType.isIn(value.type()));
  }

  /** Binds a call that the function has rejected with its arguments of unknown type. */
  static Expression bind(SqlFunction function, CallSite call) {
    Array<Expression> arguments = call.arguments();
    Iterator<Expression> fits =
        LIKELY_TYPES.iterator().flatMap(type -> attempt(function, call, type).iterator());
    if (!arguments.forAll(Expression::isResolved)) {
      return fits.headOption()
          .getOrElseThrow(() -> call.mismatch("no likely type fits the unknown one"));
    }
    Array<Expression> bound = fits.toArray();
    if (function instanceof TableFunction) {
      return bound
          .headOption()
          .getOrElse(() -> OpaqueCalls.generator(call.name(), arguments, Array.of("col")));
    }
    if (bound.exists(WindowOnlyCall.class::isInstance)) {
      return bound.head();
    }
    Array<DataType> types = bound.map(Expression::type).distinct();
    DataType type = types.size() == 1 ? types.head() : UNKNOWN;
    Array<Expression> all =
        arguments.appendAll(call.namedArguments().map(CallSite.NamedArgument::value));
    return function instanceof AggregateFunction
        ? OpaqueCalls.aggregate(call.name(), all, type).withOrderBy(call.modifiers().withinGroup())
        : OpaqueCalls.scalar(call.name(), all, type);
  }

  private static Option<Expression> attempt(SqlFunction function, CallSite call, DataType type) {
    try {
      UnaryOperator<Expression> typed =
          value ->
              value.isResolved() && value.type() instanceof UnknownType
                  ? Casts.implicit(value, type)
                  : value;
      CallSite.Modifiers modifiers = call.modifiers();
      return Option.some(
          function.bind(
              call.withArguments(call.arguments().map(typed))
                  .withModifiers(
                      new CallSite.Modifiers(
                          modifiers.isDistinct(),
                          modifiers.ignoreNulls(),
                          modifiers
                              .withinGroup()
                              .map(key -> key.withKey(typed.apply(key.key())))))));
    } catch (SqlException e) {
      if (!e.errorClass().startsWith("DATATYPE_MISMATCH")) {
        throw e;
      }
      return Option.none();
    }
  }

  /** {@code base[key]} or {@code base.key}. */
  static Expression extract(Expression base, Expression key, Coercion coercion) {
    boolean isOpaque =
        base.type() instanceof UnknownType
            || (base.type() instanceof ArrayType array && array.element() instanceof UnknownType);
    if (isOpaque) {
      return OpaqueCalls.scalar("part", Array.of(base, key), UNKNOWN);
    }
    DataType keyType = base.type() instanceof MapType map ? map.keyType() : DataTypes.INT;
    return Extractions.extract(base, as(key, keyType), coercion);
  }

  /** A value that is taken to have the type that its place needs, as far as its own is unknown. */
  public static Expression as(Expression value, DataType needed) {
    return UnknownType.isIn(value.type()) && Casts.canCast(value.type(), needed)
        ? Casts.implicit(value, needed.inQueries())
        : value;
  }

  /** The call of an external function. Only its clauses can show here that it is an aggregate. */
  static Expression external(
      StoredFunction function, UnresolvedFunction call, ExpressionResolver resolver) {
    resolver.state().inlined().noteExternal(function);
    CallArguments given = new CallArguments(call.arguments(), resolver);
    if (given.hasFailed()) {
      return Faults.failedExpression();
    }
    String name = function.name().toString();
    Array<Expression> arguments =
        given
            .positional()
            .appendAll(given.callOf(name).namedArguments().map(CallSite.NamedArgument::value));
    if (!arguments.forAll(Expression::isResolved)) {
      throw new SqlException("INVALID_LAMBDA_FUNCTION_CALL", name + " takes no lambda");
    }
    if (call.clauses().equals(UnresolvedFunction.Clauses.NONE)) {
      return OpaqueCalls.scalar(name, arguments, UNKNOWN);
    }
    AggregateCall aggregate =
        OpaqueCalls.aggregate(name, arguments, UNKNOWN).withDistinct(call.isDistinct());
    for (Expression filter : call.filter().map(resolver::operand)) {
      if (Faults.hasFailed(filter)) {
        return filter;
      }
      aggregate = AggregatePlacement.filtered(aggregate, filter);
    }
    return call.window().isDefined()
        ? WindowResolver.resolve(aggregate, call.window().get(), resolver)
        : AggregatePlacement.place(aggregate, resolver);
  }

  /**
   * A value where a generator may stand, given the names of its columns. They tell how many columns
   * an external function gives, or {@code explode} of a value that may be an array or a map.
   */
  public static Expression asGenerator(Expression value, Array<String> names, AnalysisState state) {
    if (state.inlined().isExternalCall(value)) {
      return OpaqueCalls.generator(
          ((Call) value).id().name(), value.children(), names.isEmpty() ? Array.of("col") : names);
    }
    return value instanceof GeneratorCall generator
            && !names.isEmpty()
            && names.size() != generator.type().fields().size()
            && generator.type().fields().exists(field -> field.type() instanceof UnknownType)
        ? OpaqueCalls.generator(generator.name(), generator.children(), names)
            .withOuter(generator.isOuter())
        : value;
  }

  /** The rows of an outside program, each column of which may come from any of its inputs. */
  static Expression script(Array<Expression> inputs, StructType row, ExpressionResolver resolver) {
    resolver
        .state()
        .inlined()
        .noteExternal(StoredFunction.external(TableName.temporary(UnresolvedFunction.SCRIPT)));
    CallArguments given = new CallArguments(inputs, resolver);
    return given.hasFailed()
        ? Faults.failedExpression()
        : OpaqueCalls.generator(UnresolvedFunction.SCRIPT, given.positional(), row);
  }
}
