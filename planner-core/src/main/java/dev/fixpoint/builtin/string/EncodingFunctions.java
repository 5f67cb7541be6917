package dev.fixpoint.builtin.string;

import static dev.fixpoint.builtin.support.Declarations.total;
import static dev.fixpoint.cast.TypeFamily.ANY;
import static dev.fixpoint.expr.NullBehavior.IFF_NULL_ARGUMENT;
import static dev.fixpoint.expr.NullBehavior.PROPAGATES;
import static dev.fixpoint.function.ScalarFunction.named;
import static dev.fixpoint.function.Signature.takes;
import static dev.fixpoint.type.DataTypes.BINARY;
import static dev.fixpoint.type.DataTypes.BOOLEAN;
import static dev.fixpoint.type.DataTypes.STRING;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.fixpoint.builtin.support.Branches;
import dev.fixpoint.builtin.support.Declarations;
import dev.fixpoint.builtin.support.Operands;
import dev.fixpoint.builtin.support.Sequences;
import dev.fixpoint.builtin.support.SharedOperand;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.Call;
import dev.fixpoint.expr.Cast;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.NullBehavior;
import dev.fixpoint.expr.Operator;
import dev.fixpoint.function.Arguments;
import dev.fixpoint.function.CallSite;
import dev.fixpoint.function.Evaluator;
import dev.fixpoint.function.ScalarFunction.Binder;
import dev.fixpoint.function.Signature;
import dev.fixpoint.function.SqlFunction;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.TypeKind;
import dev.fixpoint.value.text.BaseEncodings;
import dev.fixpoint.value.text.Charsets;
import io.vavr.collection.Array;
import java.util.Locale;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Conversions between strings and bytes. */
public final class EncodingFunctions {
  private EncodingFunctions() {}

  public static Array<SqlFunction> functions() {
    Signature withFormat = takes(STRING).optional(STRING, Literal.of("hex"));
    return Array.of(
        named("encode").strict().overload(STRING, STRING, BINARY, Charsets::encode),
        named("decode")
            .strict()
            .overload(BINARY, STRING, STRING, Charsets::decode)
            .overload(takes(ANY, ANY, ANY).variadic(ANY), EncodingFunctions::bindLookup),
        named("base64").strict().overload(BINARY, STRING, BaseEncodings::toBase64),
        named("unbase64").strict().overload(STRING, BINARY, BaseEncodings::fromBase64),
        named("to_base32").strict().overload(BINARY, STRING, BaseEncodings::toBase32),
        total("from_base32").overload(STRING, BINARY, BaseEncodings::fromBase32),
        named("to_binary")
            .strict()
            .check(EncodingFunctions::checkFormat)
            .overload(withFormat, BINARY, EncodingFunctions::toBinary),
        named("try_to_binary")
            .propagatesNull()
            .total()
            .check(call -> call.constant(1))
            .overload(withFormat, BINARY, EncodingFunctions::toBinaryOrNull),
        named("is_valid_utf8")
            .overload(
                takes(Sequences.STRING_OR_BINARY),
                onBytes(IFF_NULL_ARGUMENT, BOOLEAN, values -> validUtf8(values) != null)),
        named("try_validate_utf8")
            .overload(
                takes(Sequences.STRING_OR_BINARY),
                onBytes(PROPAGATES, STRING, EncodingFunctions::validUtf8)),
        named("validate_utf8")
            .overload(
                takes(Sequences.STRING_OR_BINARY),
                onBytes(IFF_NULL_ARGUMENT, STRING, EncodingFunctions::validate)),
        // A cast from binary has replaced the invalid bytes already.
        total("make_valid_utf8").overload(STRING, STRING, (String text) -> text));
  }

  /** {@code decode(value, search, result, ...[, default])}, where NULL matches NULL. */
  private static Expression bindLookup(CallSite call) {
    return SharedOperand.bind(call, operands -> lookup(call, operands), "decode");
  }

  private static Expression lookup(CallSite call, Array<Expression> operands) {
    Array<Expression> parts =
        operands.size() % 2 == 0 ? operands.tail() : operands.tail().append(Literal.nullOf(STRING));
    return Branches.of(
        call,
        parts,
        search -> Operands.compare(call, Operator.NULL_SAFE_EQUAL, operands.head(), search));
  }

  private static @Nullable Function<String, byte @Nullable []> decoder(String format) {
    return switch (format.toLowerCase(Locale.ROOT)) {
      case "hex" -> BaseEncodings::fromHex;
      case "base64" -> BaseEncodings::fromStrictBase64;
      case "utf-8", "utf8" -> text -> text.getBytes(UTF_8);
      default -> null;
    };
  }

  private static void checkFormat(CallSite call) {
    if (call.constant(1) instanceof String format && decoder(format) == null) {
      throw call.mismatch("the format must be 'hex', 'base64' or 'utf-8'");
    }
  }

  private static byte @Nullable [] toBinaryOrNull(Arguments values) {
    Function<String, byte @Nullable []> decoder = decoder(values.string(1));
    return decoder == null ? null : decoder.apply(values.string(0));
  }

  private static byte[] toBinary(Arguments values) {
    byte[] bytes = toBinaryOrNull(values);
    if (bytes == null) {
      throw new SqlException(
          "CONVERSION_INVALID_INPUT", "'" + values.string(0) + "' is not " + values.string(1));
    }
    return bytes;
  }

  /**
   * Our strings are always valid, so this looks through a cast at the bytes that one comes from.
   */
  private static Binder onBytes(NullBehavior nulls, DataType type, Evaluator body) {
    return call -> {
      Expression argument =
          call.argument(0) instanceof Cast cast && cast.child().type().is(TypeKind.BINARY)
              ? cast.child()
              : call.argument(0);
      return new Call(Declarations.routine(call.name(), nulls, body), Array.of(argument), type);
    };
  }

  private static @Nullable String validUtf8(Arguments values) {
    return values.value(0) instanceof byte[] bytes ? Charsets.utf8OrNull(bytes) : values.string(0);
  }

  private static String validate(Arguments values) {
    String text = validUtf8(values);
    if (text == null) {
      throw new SqlException("INVALID_UTF8_STRING", "the bytes are not UTF-8");
    }
    return text;
  }
}
