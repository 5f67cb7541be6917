package dev.fixpoint.builtin.string;

import static dev.fixpoint.builtin.support.Declarations.total;
import static dev.fixpoint.cast.TypeFamily.ANY_ARRAY;
import static dev.fixpoint.cast.TypeFamily.oneOf;
import static dev.fixpoint.expr.NullBehavior.IFF_NULL_ARGUMENT;
import static dev.fixpoint.function.ScalarFunction.named;
import static dev.fixpoint.function.Signature.takes;
import static dev.fixpoint.type.DataTypes.BINARY;
import static dev.fixpoint.type.DataTypes.INT;
import static dev.fixpoint.type.DataTypes.STRING;

import dev.fixpoint.builtin.support.Declarations;
import dev.fixpoint.builtin.support.Sequences;
import dev.fixpoint.builtin.support.Variants;
import dev.fixpoint.cast.TypeFamily;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.Call;
import dev.fixpoint.expr.Environment;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.NullBehavior;
import dev.fixpoint.expr.Routine;
import dev.fixpoint.expr.RoutineId;
import dev.fixpoint.function.Arguments;
import dev.fixpoint.function.CallSite;
import dev.fixpoint.function.Evaluator;
import dev.fixpoint.function.ScalarFunction;
import dev.fixpoint.function.SqlFunction;
import dev.fixpoint.type.DataTypes;
import dev.fixpoint.value.text.StringEdits;
import dev.fixpoint.value.text.TextLimits;
import io.vavr.collection.Array;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Functions that join, reverse or pick from strings; some take binaries and arrays too. */
public final class ConcatFunctions {
  private ConcatFunctions() {}

  public static Array<SqlFunction> functions() {
    TypeFamily stringOrStrings = oneOf(STRING, DataTypes.array(STRING));
    Evaluator concat = Sequences.writing(ConcatFunctions::concat);
    Evaluator reverse = Sequences.writing(values -> StringEdits.reverse(Sequences.read(values, 0)));
    return Array.of(
        total("concat", "||")
            .overload(takes().variadic(STRING), STRING, concat)
            .overload(takes().variadic(Sequences.ONLY_BINARY), BINARY, concat)
            .overload(takes().variadic(ANY_ARRAY), ConcatFunctions::bindArrayConcat),
        named("concat_ws")
            .nulls(NullBehavior.ONLY_FROM_NULL)
            .total()
            .overload(
                takes(STRING).variadic(stringOrStrings),
                STRING,
                ConcatFunctions::concatWithSeparator),
        total("reverse")
            .overload(
                takes(Sequences.STRING_OR_BINARY),
                ScalarFunction.ReturnType.OF_FIRST_ARGUMENT,
                reverse)
            .overload(
                takes(ANY_ARRAY),
                ScalarFunction.ReturnType.OF_FIRST_ARGUMENT,
                ConcatFunctions::reverseArray),
        named("elt")
            .overload(takes(INT, STRING).variadic(STRING), ConcatFunctions::bindElt)
            .overload(
                takes(INT, Sequences.ONLY_BINARY).variadic(Sequences.ONLY_BINARY),
                ConcatFunctions::bindElt));
  }

  private static String concat(Arguments values) {
    List<String> parts = new ArrayList<>(values.size());
    for (int i = 0; i < values.size(); i++) {
      parts.add(Sequences.read(values, i));
    }
    return StringEdits.join("", parts);
  }

  private static Expression bindArrayConcat(CallSite call) {
    Array<Expression> arrays = call.unifiedArguments();
    Routine routine =
        Declarations.routine("concat", IFF_NULL_ARGUMENT, ConcatFunctions::concatArrays);
    return new Call(routine.withCanFail(false), arrays, arrays.head().type());
  }

  private static List<@Nullable Object> concatArrays(Arguments values) {
    List<@Nullable Object> elements = new ArrayList<>();
    for (int i = 0; i < values.size(); i++) {
      TextLimits.checkLength((long) elements.size() + values.list(i).size());
      elements.addAll(values.list(i));
    }
    return elements;
  }

  /** Skips NULL, among the arguments and in their arrays. */
  private static @Nullable String concatWithSeparator(Arguments values) {
    if (values.isNull(0)) {
      return null;
    }
    List<String> parts = new ArrayList<>();
    for (int i = 1; i < values.size(); i++) {
      Object argument = values.valueOrNull(i);
      for (Object part :
          argument instanceof List<?> array ? array : Collections.singleton(argument)) {
        if (part instanceof String text) {
          parts.add(text);
        }
      }
    }
    return StringEdits.join(values.string(0), parts);
  }

  private static List<@Nullable Object> reverseArray(Arguments values) {
    List<@Nullable Object> elements = new ArrayList<>(values.list(0));
    Collections.reverse(elements);
    return elements;
  }

  private static Expression bindElt(CallSite call) {
    boolean isAnsi = call.settings().isAnsi();
    return new Call(
        Routine.of(RoutineId.builtin("elt").under(Variants.byAnsi(call)), ConcatFunctions::elt)
            .withNulls(isAnsi ? NullBehavior.ONLY_FROM_NULL : NullBehavior.UNKNOWN)
            .withCanFail(isAnsi),
        call.arguments(),
        call.type(1));
  }

  /** Evaluates only the argument that is picked. */
  private static @Nullable Object elt(Call call, Environment environment) {
    if (!(call.argument(0).evaluate(environment) instanceof Integer index)) {
      return null;
    }
    int count = call.arguments().size() - 1;
    if (index < 1 || index > count) {
      if (!call.id().settings().isAnsi()) {
        return null;
      }
      throw new SqlException(
          "INVALID_ARRAY_INDEX", "the index " + index + " is not from 1 to " + count);
    }
    return call.argument(index).evaluate(environment);
  }
}
