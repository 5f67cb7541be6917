package dev.fixpoint.builtin.math;

import static dev.fixpoint.builtin.support.Declarations.total;
import static dev.fixpoint.cast.TypeFamily.ANY;
import static dev.fixpoint.cast.TypeFamily.INTEGRAL;
import static dev.fixpoint.function.ScalarFunction.named;
import static dev.fixpoint.function.Signature.takes;
import static dev.fixpoint.type.DataTypes.BIGINT;
import static dev.fixpoint.type.DataTypes.BINARY;
import static dev.fixpoint.type.DataTypes.BOOLEAN;
import static dev.fixpoint.type.DataTypes.INT;
import static dev.fixpoint.type.DataTypes.TINYINT;

import dev.fixpoint.builtin.support.Declarations;
import dev.fixpoint.builtin.support.Operands;
import dev.fixpoint.cast.TypeFamily;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.Call;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.NullBehavior;
import dev.fixpoint.expr.Routine;
import dev.fixpoint.function.Arguments;
import dev.fixpoint.function.CallSite;
import dev.fixpoint.function.Evaluator;
import dev.fixpoint.function.ScalarFunction;
import dev.fixpoint.function.SqlFunction;
import dev.fixpoint.value.number.Integers;
import io.vavr.collection.Array;
import java.math.BigInteger;
import java.util.function.LongBinaryOperator;

/** Operations on the bits of integers and bitmaps. */
public final class BitwiseFunctions {
  private static final long BITS_PER_BITMAP = 32_768;

  private BitwiseFunctions() {}

  public static Array<SqlFunction> functions() {
    return Array.of(
        combining("&", (left, right) -> left & right),
        combining("|", (left, right) -> left | right),
        combining("^", (left, right) -> left ^ right),
        total("~")
            .overload(
                takes(INTEGRAL),
                ScalarFunction.ReturnType.OF_FIRST_ARGUMENT,
                x -> Integers.narrow(~x.longValue(0), x.type(0))),
        total("shiftleft", "<<")
            .overload(INT, INT, INT, (Integer x, Integer n) -> x << n)
            .overload(BIGINT, INT, BIGINT, (Long x, Integer n) -> x << n),
        total("shiftright", ">>")
            .overload(INT, INT, INT, (Integer x, Integer n) -> x >> n)
            .overload(BIGINT, INT, BIGINT, (Long x, Integer n) -> x >> n),
        total("shiftrightunsigned", ">>>")
            .overload(INT, INT, INT, (Integer x, Integer n) -> x >>> n)
            .overload(BIGINT, INT, BIGINT, (Long x, Integer n) -> x >>> n),
        total("bit_count")
            .overload(INTEGRAL, INT, (Number x) -> Long.bitCount(x.longValue()))
            .overload(TypeFamily.exactly(BOOLEAN), INT, (Boolean x) -> x ? 1 : 0),
        named("bit_get", "getbit")
            .strict()
            .overload(takes(INTEGRAL, INT), TINYINT, BitwiseFunctions::bit),
        total("bitmap_bit_position")
            .overload(BIGINT, BIGINT, (Long x) -> (x > 0 ? x - 1 : -x) % BITS_PER_BITMAP),
        total("bitmap_bucket_number")
            .overload(
                BIGINT,
                BIGINT,
                (Long x) -> x > 0 ? 1 + (x - 1) / BITS_PER_BITMAP : x / BITS_PER_BITMAP),
        total("bitmap_count")
            .overload(
                TypeFamily.of("binary", BINARY),
                BIGINT,
                (byte[] bitmap) -> (long) new BigInteger(1, bitmap).bitCount()));
  }

  private static SqlFunction combining(String symbol, LongBinaryOperator operation) {
    Evaluator evaluator =
        values ->
            Integers.narrow(
                operation.applyAsLong(values.longValue(0), values.longValue(1)),
                values.resultType());
    Routine routine =
        Declarations.routine(symbol, NullBehavior.IFF_NULL_ARGUMENT, evaluator)
            .withCanFail(false)
            .asInfix();
    return named(symbol)
        .overload(
            takes(ANY, ANY),
            call -> {
              CallSite unified =
                  call.withArguments(Operands.withStringsAsDoubles(call).unifiedArguments());
              Array<Expression> operands =
                  Array.of(unified.coerced(0, INTEGRAL), unified.coerced(1, INTEGRAL));
              return new Call(routine, operands, operands.head().type());
            });
  }

  private static Object bit(Arguments arguments) {
    int position = arguments.intValue(1);
    if (position < 0 || position >= Integers.bits(arguments.type(0))) {
      throw new SqlException(
          "INVALID_PARAMETER_VALUE", "the type " + arguments.type(0) + " has no bit " + position);
    }
    return (byte) ((arguments.longValue(0) >> position) & 1);
  }
}
