package dev.fixpoint.builtin.misc;

import static dev.fixpoint.cast.TypeFamily.ANY;
import static dev.fixpoint.function.ScalarFunction.named;
import static dev.fixpoint.function.Signature.takes;
import static dev.fixpoint.type.DataTypes.BIGINT;
import static dev.fixpoint.type.DataTypes.BOOLEAN;
import static dev.fixpoint.type.DataTypes.INT;
import static dev.fixpoint.type.DataTypes.STRING;

import dev.fixpoint.builtin.support.Declarations;
import dev.fixpoint.cast.TypeFamily;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.Case;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.function.CallSite;
import dev.fixpoint.function.ScalarFunction;
import dev.fixpoint.function.SqlFunction;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.DataTypes;
import io.vavr.collection.Array;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Assertions, and what a query can ask about itself and its session. */
public final class MiscFunctions {
  private static final SqlFunction RAISE_ERROR =
      named("raise_error").overload(STRING, DataTypes.NULL, MiscFunctions::raise);

  private MiscFunctions() {}

  public static Array<SqlFunction> functions() {
    return Array.of(
        named("typeof").overload(takes(ANY), call -> Literal.of(call.type(0).name())),
        RAISE_ERROR,
        named("assert_true")
            .overload(
                takes(TypeFamily.exactly(BOOLEAN)).optional(STRING), MiscFunctions::assertTrue),
        named("current_user", "user", "session_user")
            .overload(takes(), call -> Literal.of(call.context().currentUser())),
        named("current_catalog")
            .overload(takes(), call -> Literal.of(call.context().currentCatalog())),
        named("current_schema", "current_database")
            .overload(takes(), call -> Literal.of(call.context().currentSchema())),
        named("version")
            .constantWithinQuery()
            .neverNull()
            .total()
            .overload(takes(), STRING, none -> "4.3.0 fixpoint"),
        reflection(named("reflect", "java_method")),
        reflection(named("try_reflect")),
        // An engine gives these their values. The interpreter has one partition, and no files.
        physical("spark_partition_id", INT, 0),
        physical("input_file_name", STRING, ""),
        physical("input_file_block_start", BIGINT, -1L),
        physical("input_file_block_length", BIGINT, -1L),
        named("monotonically_increasing_id")
            .nondeterministic()
            .neverNull()
            .total()
            .overload(
                takes(),
                BIGINT,
                none ->
                    none.environment()
                        .stateOf(none.call(), AtomicLong.class, AtomicLong::new)
                        .getAndIncrement()));
  }

  private static SqlFunction physical(String name, DataType type, Object value) {
    return named(name)
        .nondeterministic()
        .neverNull()
        .total()
        .overload(takes(), type, none -> value);
  }

  /** A call of a Java method is typed and planned, but only an engine may run it. */
  private static SqlFunction reflection(ScalarFunction function) {
    TypeFamily name = TypeFamily.of("string", STRING);
    TypeFamily argument =
        TypeFamily.of(
            "boolean, integer, float, double or string",
            type ->
                type.isIntegral()
                    || type.isFloatingPoint()
                    || type.equals(BOOLEAN)
                    || type.equals(STRING));
    return function
        .nondeterministic()
        .check(call -> Array.of(0, 1).forEach(call::nonNullConstant))
        .overload(
            takes(name, name).variadic(argument),
            STRING,
            values -> {
              throw SqlException.unsupported("running a Java method");
            });
  }

  private static Object raise(@Nullable String message) {
    throw new SqlException("USER_RAISED_EXCEPTION", String.valueOf(message));
  }

  private static Expression assertTrue(CallSite call) {
    Expression message =
        call.size() > 1
            ? call.argument(1)
            : Literal.of(call.argument(0).displayName() + " is not true");
    return Case.of(call.argument(0), Literal.NULL, Declarations.call(RAISE_ERROR, message));
  }
}
