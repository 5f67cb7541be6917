package dev.fixpoint.builtin.string;

import static dev.fixpoint.builtin.support.Declarations.total;
import static dev.fixpoint.expr.NullBehavior.IFF_NULL_ARGUMENT;
import static dev.fixpoint.function.ScalarFunction.named;
import static dev.fixpoint.function.Signature.takes;
import static dev.fixpoint.type.DataTypes.BOOLEAN;
import static dev.fixpoint.type.DataTypes.INT;
import static dev.fixpoint.type.DataTypes.STRING;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.fixpoint.builtin.support.Declarations;
import dev.fixpoint.builtin.support.Sequences;
import dev.fixpoint.cast.TypeFamily;
import dev.fixpoint.expr.Call;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.NullBehavior;
import dev.fixpoint.function.Arguments;
import dev.fixpoint.function.CallSite;
import dev.fixpoint.function.Evaluator;
import dev.fixpoint.function.ScalarFunction;
import dev.fixpoint.function.SqlFunction;
import dev.fixpoint.value.text.Substrings;
import io.vavr.collection.Array;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/** Functions that measure a string, search it, or cut a part out of it. */
public final class SubstringFunctions {
  private SubstringFunctions() {}

  public static Array<SqlFunction> functions() {
    TypeFamily sequence = Sequences.STRING_OR_BINARY;
    ScalarFunction.ReturnType same = ScalarFunction.ReturnType.OF_FIRST_ARGUMENT;
    return Array.of(
        total("length", "len", "char_length", "character_length")
            .overload(takes(sequence), INT, values -> Substrings.length(Sequences.read(values, 0))),
        total("octet_length").overload(takes(sequence), INT, SubstringFunctions::octets),
        total("bit_length").overload(takes(sequence), INT, values -> Byte.SIZE * octets(values)),
        total("substring", "substr")
            .overload(
                takes(sequence, INT).optional(INT),
                same,
                Sequences.writing(SubstringFunctions::substring)),
        total("left")
            .overload(takes(sequence, INT), same, Sequences.writing(SubstringFunctions::left)),
        total("right").overload(STRING, INT, STRING, Substrings::right),
        total("substring_index").overload(STRING, STRING, INT, STRING, Substrings::upToDelimiter),
        named("split_part").strict().overload(STRING, STRING, INT, STRING, Substrings::field),
        total("find_in_set").overload(STRING, STRING, INT, Substrings::findInList),
        named("locate", "position")
            .overload(takes(STRING, STRING).optional(INT), SubstringFunctions::bindLocate),
        named("instr")
            .overload(
                takes(STRING, STRING).optional(INT).optional(INT), SubstringFunctions::bindInstr),
        test("contains", (text, part) -> Substrings.find(text, part, 1, 1) > 0),
        test("startswith", String::startsWith),
        test("endswith", String::endsWith));
  }

  private static SqlFunction test(String name, BiPredicate<String, String> holds) {
    Evaluator evaluator =
        values -> holds.test(Sequences.read(values, 0), Sequences.read(values, 1));
    return total(name)
        .overload(takes(STRING, STRING), BOOLEAN, evaluator)
        .overload(takes(Sequences.ONLY_BINARY, Sequences.ONLY_BINARY), BOOLEAN, evaluator);
  }

  private static int octets(Arguments values) {
    return values.value(0) instanceof String text
        ? text.getBytes(UTF_8).length
        : values.bytes(0).length;
  }

  private static String substring(Arguments values) {
    return Substrings.substring(
        Sequences.read(values, 0), values.intValue(1), intOr(values, 2, Integer.MAX_VALUE));
  }

  private static String left(Arguments values) {
    return Substrings.left(Sequences.read(values, 0), values.intValue(1));
  }

  /** A start that is NULL gives 0, whatever the strings are. */
  private static Expression bindLocate(CallSite call) {
    NullBehavior nulls = call.size() > 2 ? NullBehavior.ONLY_FROM_NULL : IFF_NULL_ARGUMENT;
    return new Call(
        Declarations.routine("locate", nulls, SubstringFunctions::locate).withCanFail(false),
        call.arguments(),
        INT);
  }

  private static @Nullable Integer locate(Arguments values) {
    if (values.size() > 2 && values.isNull(2)) {
      return 0;
    }
    if (values.isNull(0) || values.isNull(1)) {
      return null;
    }
    return Substrings.find(values.string(1), values.string(0), Math.max(intOr(values, 2, 1), 0), 1);
  }

  /** Only the number of the occurrence can be invalid. */
  private static Expression bindInstr(CallSite call) {
    Evaluator evaluator =
        values ->
            Substrings.find(
                values.string(0), values.string(1), intOr(values, 2, 1), intOr(values, 3, 1));
    return new Call(
        Declarations.routine("instr", IFF_NULL_ARGUMENT, evaluator).withCanFail(call.size() > 3),
        call.arguments(),
        INT);
  }

  private static int intOr(Arguments values, int index, int absent) {
    return index < values.size() ? values.intValue(index) : absent;
  }
}
