package dev.fixpoint.builtin.string;

import static dev.fixpoint.builtin.support.Declarations.total;
import static dev.fixpoint.cast.TypeFamily.exactly;
import static dev.fixpoint.function.ScalarFunction.named;
import static dev.fixpoint.function.Signature.takes;
import static dev.fixpoint.type.DataTypes.BIGINT;
import static dev.fixpoint.type.DataTypes.BINARY;
import static dev.fixpoint.type.DataTypes.INT;
import static dev.fixpoint.type.DataTypes.STRING;

import dev.fixpoint.builtin.support.Sequences;
import dev.fixpoint.cast.TypeFamily;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.NullBehavior;
import dev.fixpoint.function.Arguments;
import dev.fixpoint.function.CallSite;
import dev.fixpoint.function.Evaluator;
import dev.fixpoint.function.Signature;
import dev.fixpoint.function.SqlFunction;
import dev.fixpoint.type.DataType;
import dev.fixpoint.value.text.StringEdits;
import dev.fixpoint.value.text.Substrings;
import io.vavr.collection.Array;
import java.util.Locale;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/** Functions that change a string's characters, or add some. */
public final class StringFunctions {
  private static final int BYTE_VALUES = 256;

  /** Fills a text up to a length. */
  private interface Padding {
    String apply(String text, int length, String pad);
  }

  private StringFunctions() {}

  public static Array<SqlFunction> functions() {
    return Array.of(
        total("upper", "ucase")
            .overload(STRING, STRING, (String text) -> text.toUpperCase(Locale.ROOT)),
        total("lower", "lcase")
            .overload(STRING, STRING, (String text) -> text.toLowerCase(Locale.ROOT)),
        total("initcap").overload(STRING, STRING, StringEdits::capitalizeWords),
        trimming("trim", StringEdits::trim),
        trimming("ltrim", StringEdits::trimLeft),
        trimming("rtrim", StringEdits::trimRight),
        total("btrim")
            .overload(
                takes(STRING).optional(STRING, Literal.of(" ")),
                STRING,
                values -> StringEdits.trim(values.string(0), values.string(1))),
        padding("lpad", StringEdits::padLeft),
        padding("rpad", StringEdits::padRight),
        named("repeat")
            .strict()
            .overload(
                takes(STRING, INT),
                STRING,
                values -> repeat(values.string(0), values.intValue(1), values)),
        named("space")
            .strict()
            .overload(takes(INT), STRING, values -> repeat(" ", values.intValue(0), values)),
        named("replace")
            .strict()
            .overload(
                takes(STRING, STRING).optional(STRING, Literal.of("")),
                STRING,
                values ->
                    StringEdits.replace(values.string(0), values.string(1), values.string(2))),
        total("translate").overload(STRING, STRING, STRING, STRING, StringEdits::translate),
        total("overlay")
            .overload(
                takes(Sequences.STRING_OR_BINARY, Sequences.STRING_OR_BINARY, INT)
                    .optional(INT, Literal.of(-1)),
                StringFunctions::overlayType,
                Sequences.writing(StringFunctions::overlay)),
        total("quote")
            .overload(STRING, STRING, (String text) -> "'" + text.replace("'", "\\'") + "'"),
        total("ascii")
            .overload(STRING, INT, (String text) -> text.isEmpty() ? 0 : text.codePointAt(0)),
        total("chr", "char")
            .overload(
                BIGINT,
                STRING,
                (Long code) -> code < 0 ? "" : Character.toString((int) (code % BYTE_VALUES))),
        named("mask")
            .nulls(NullBehavior.ONLY_FROM_NULL)
            .total()
            .check(StringFunctions::checkMask)
            .overload(maskSignature(), STRING, StringFunctions::mask));
  }

  /** The characters to remove come first, as in {@code TRIM('x' FROM text)}. */
  private static SqlFunction trimming(String name, BinaryOperator<String> trim) {
    return total(name)
        .overload(STRING, STRING, (String text) -> trim.apply(text, " "))
        .overload(
            STRING,
            STRING,
            STRING,
            (String characters, String text) -> trim.apply(text, characters));
  }

  private static String repeat(String text, int times, Arguments call) {
    call.environment().budget().spend((long) text.length() * times);
    return StringEdits.repeat(text, times);
  }

  private static SqlFunction padding(String name, Padding padding) {
    Evaluator evaluator =
        Sequences.writing(
            values -> {
              values.environment().budget().spend(values.intValue(1));
              return padding.apply(
                  Sequences.read(values, 0), values.intValue(1), Sequences.read(values, 2));
            });
    Literal zeroByte = new Literal(new byte[1], BINARY);
    return named(name)
        .strict()
        .overload(takes(STRING, INT).optional(STRING, Literal.of(" ")), STRING, evaluator)
        .overload(
            takes(Sequences.ONLY_BINARY, INT).optional(Sequences.ONLY_BINARY, zeroByte),
            BINARY,
            evaluator);
  }

  private static DataType overlayType(CallSite call) {
    if (!call.type(0).equals(call.type(1))) {
      throw call.mismatch("a string and a binary do not mix");
    }
    return call.type(0);
  }

  private static String overlay(Arguments values) {
    return Substrings.overlay(
        Sequences.read(values, 0),
        Sequences.read(values, 1),
        values.intValue(2),
        values.intValue(3));
  }

  private static Signature maskSignature() {
    TypeFamily string = exactly(STRING);
    return takes(string)
        .optional(string, Literal.of("X"))
        .optional(string, Literal.of("x"))
        .optional(string, Literal.of("n"))
        .optional(string, Literal.nullOf(STRING))
        .withNames("str", "upperChar", "lowerChar", "digitChar", "otherChar");
  }

  private static void checkMask(CallSite call) {
    for (int i = 1; i < call.size(); i++) {
      if (call.constant(i) instanceof String replacement && Substrings.length(replacement) != 1) {
        throw call.mismatch("argument " + (i + 1) + " must be one character");
      }
    }
  }

  private static @Nullable String mask(Arguments values) {
    if (values.isNull(0)) {
      return null;
    }
    return StringEdits.mask(
        values.string(0),
        (String) values.valueOrNull(1),
        (String) values.valueOrNull(2),
        (String) values.valueOrNull(3),
        (String) values.valueOrNull(4));
  }
}
