package dev.fixpoint.builtin.collection;

import static dev.fixpoint.cast.TypeFamily.ANY_ARRAY;
import static dev.fixpoint.function.ScalarFunction.named;
import static dev.fixpoint.function.Signature.takes;
import static dev.fixpoint.type.DataTypes.BOOLEAN;

import dev.fixpoint.builtin.support.Declarations;
import dev.fixpoint.builtin.support.Elements;
import dev.fixpoint.builtin.support.Operands;
import dev.fixpoint.expr.Call;
import dev.fixpoint.expr.NullBehavior;
import dev.fixpoint.expr.Routine;
import dev.fixpoint.function.Arguments;
import dev.fixpoint.function.Evaluator;
import dev.fixpoint.function.SqlFunction;
import dev.fixpoint.type.DataType;
import io.vavr.collection.Array;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Functions that take two arrays as sets. */
public final class ArraySetFunctions {
  private ArraySetFunctions() {}

  public static Array<SqlFunction> functions() {
    return Array.of(
        onSets(
            "array_union",
            NullBehavior.IFF_NULL_ARGUMENT,
            array -> array,
            values -> {
              List<@Nullable Object> all = new ArrayList<>(values.list(0));
              all.addAll(values.list(1));
              return Elements.distinct(all, Elements.typeOf(values.type(0)));
            }),
        onSets(
            "array_intersect",
            NullBehavior.IFF_NULL_ARGUMENT,
            array -> array,
            values -> byMembership(values, true)),
        onSets(
            "array_except",
            NullBehavior.IFF_NULL_ARGUMENT,
            array -> array,
            values -> byMembership(values, false)),
        onSets(
            "arrays_overlap",
            NullBehavior.PROPAGATES,
            array -> BOOLEAN,
            ArraySetFunctions::overlap));
  }

  private static SqlFunction onSets(
      String name, NullBehavior nulls, UnaryOperator<DataType> result, Evaluator body) {
    Routine routine = Declarations.routine(name, nulls, body).withCanFail(false);
    return named(name)
        .overload(
            takes(ANY_ARRAY, ANY_ARRAY),
            call -> {
              DataType type = ArrayElementFunctions.sharedType(call, call.type(0), call.type(1));
              Operands.requireOrderable(call, type);
              return new Call(
                  routine, Operands.castAll(call, call.arguments(), type), result.apply(type));
            });
  }

  /** The distinct elements of the first array that are, or are not, in the second. */
  private static List<@Nullable Object> byMembership(Arguments values, boolean isMember) {
    DataType type = Elements.typeOf(values.type(0));
    Set<@Nullable Object> members = new HashSet<>(Elements.map(values.list(1), type::keyOrNull));
    List<@Nullable Object> elements = Elements.distinct(values.list(0), type);
    return Elements.select(
        elements, i -> members.contains(type.keyOrNull(elements.get(i))) == isMember);
  }

  private static @Nullable Object overlap(Arguments values) {
    if (!Elements.withoutNulls(byMembership(values, true)).isEmpty()) {
      return true;
    }
    List<@Nullable Object> first = values.list(0);
    List<@Nullable Object> second = values.list(1);
    if (first.isEmpty() || second.isEmpty()) {
      return false;
    }
    return (Elements.hasNull(first) || Elements.hasNull(second)) ? null : false;
  }
}
