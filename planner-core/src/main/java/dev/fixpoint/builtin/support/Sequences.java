package dev.fixpoint.builtin.support;

import static dev.fixpoint.cast.TypeFamily.oneOf;
import static dev.fixpoint.type.DataTypes.BINARY;
import static dev.fixpoint.type.DataTypes.STRING;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.fixpoint.cast.TypeFamily;
import dev.fixpoint.function.Arguments;
import dev.fixpoint.function.Evaluator;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.TypeKind;
import java.util.function.Function;

/**
 * Lets one algorithm serve strings and binaries, by reading a binary as a string that has one
 * character for each byte.
 */
public final class Sequences {
  /** Any other type becomes a string. */
  public static final TypeFamily STRING_OR_BINARY = oneOf(STRING, BINARY);

  /** For the binary overload of a function: mixed arguments get the one on strings. */
  public static final TypeFamily ONLY_BINARY = TypeFamily.of("binary", BINARY);

  private Sequences() {}

  public static String read(Arguments values, int index) {
    return read(values.value(index));
  }

  public static String read(Object value) {
    return value instanceof byte[] bytes ? new String(bytes, ISO_8859_1) : (String) value;
  }

  public static Object write(String text, DataType type) {
    return type.is(TypeKind.BINARY) ? text.getBytes(ISO_8859_1) : text;
  }

  /** An evaluator whose result is a string or a binary, as the call's type says. */
  public static Evaluator writing(Function<Arguments, String> body) {
    return values -> write(body.apply(values), values.resultType());
  }
}
