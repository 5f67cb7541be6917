package dev.fixpoint.builtin.collection;

import static dev.fixpoint.cast.TypeFamily.ANY;
import static dev.fixpoint.cast.TypeFamily.ANY_ARRAY;
import static dev.fixpoint.function.ScalarFunction.named;
import static dev.fixpoint.function.Signature.takes;
import static dev.fixpoint.type.DataTypes.BIGINT;
import static dev.fixpoint.type.DataTypes.BOOLEAN;
import static dev.fixpoint.type.DataTypes.INT;

import dev.fixpoint.builtin.support.Declarations;
import dev.fixpoint.builtin.support.Elements;
import dev.fixpoint.builtin.support.Operands;
import dev.fixpoint.cast.TypeFamily;
import dev.fixpoint.expr.Call;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.NullBehavior;
import dev.fixpoint.expr.Routine;
import dev.fixpoint.function.Arguments;
import dev.fixpoint.function.CallSite;
import dev.fixpoint.function.Evaluator;
import dev.fixpoint.function.Signature;
import dev.fixpoint.function.SqlFunction;
import dev.fixpoint.type.ArrayType;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.TypeKind;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Functions that find, add or remove one value in an array. */
public final class ArrayElementFunctions {
  /** An int, or a type that widens to one. */
  static final TypeFamily INDEX =
      TypeFamily.of("int", INT).casting(INT, TypeKind.TINYINT, TypeKind.SMALLINT);

  private ArrayElementFunctions() {}

  public static Array<SqlFunction> functions() {
    Signature arrayAndElement = takes(ANY_ARRAY, ANY);
    return Array.of(
        named("array_contains")
            .overload(
                arrayAndElement,
                call ->
                    withElement(
                        call,
                        searchType(call, Elements.typeOf(call.type(0))),
                        BOOLEAN,
                        routine(call, NullBehavior.PROPAGATES, ArrayElementFunctions::contains))),
        named("array_position")
            .overload(
                arrayAndElement,
                call ->
                    withElement(
                        call,
                        comparedType(call),
                        BIGINT,
                        routine(
                            call, NullBehavior.IFF_NULL_ARGUMENT, values -> indexOf(values) + 1L))),
        named("array_remove")
            .overload(
                arrayAndElement,
                call ->
                    edit(
                        call,
                        comparedType(call),
                        routine(
                            call, NullBehavior.IFF_NULL_ARGUMENT, ArrayElementFunctions::remove))),
        inserting("array_append", -1),
        inserting("array_prepend", 1),
        named("array_insert")
            .overload(
                takes(ANY_ARRAY, INDEX, ANY),
                call ->
                    edit(
                        call,
                        sharedType(call),
                        Declarations.routine(
                            call.name(),
                            NullBehavior.ONLY_FROM_NULL,
                            values ->
                                values.isNull(1) ? null : insert(values, values.intValue(1))))));
  }

  private static SqlFunction inserting(String name, int index) {
    return named(name)
        .overload(
            takes(ANY_ARRAY, ANY),
            call ->
                edit(
                    call,
                    sharedType(call),
                    routine(call, NullBehavior.ONLY_FROM_NULL, values -> insert(values, index))));
  }

  /** The type in which the last argument is looked for among values of another. */
  static DataType searchType(CallSite call, DataType among) {
    DataType wanted = call.type(call.size() - 1);
    if (wanted.is(TypeKind.NULL)) {
      throw call.mismatch("a bare NULL cannot be looked for");
    }

    DataType type =
        Elements.required(
            call.coercion()
                .special()
                .tightestCommonType(among, wanted)
                .orElse(
                    () ->
                        call.coercion().special().commonTypeKeepingStrings(Array.of(among, wanted)))
                .orElse(() -> byPosition(call, among, wanted)),
            call);
    Operands.requireOrderable(call, type);
    return type;
  }

  /**
   * The type that holds both as it is; structs that differ only in their names take the first's.
   */
  static DataType sharedType(CallSite call, DataType first, DataType second) {
    return Elements.required(
        call.coercion()
            .special()
            .tightestCommonType(first, second)
            .orElse(() -> byPosition(call, first, second)),
        call);
  }

  private static Option<DataType> byPosition(CallSite call, DataType first, DataType second) {
    return first.contains(TypeKind.STRUCT)
        ? call.coercion().special().comparisonType(first, second)
        : Option.none();
  }

  private static DataType sharedType(CallSite call) {
    return sharedType(call, Elements.typeOf(call.type(0)), call.type(call.size() - 1));
  }

  private static DataType comparedType(CallSite call) {
    DataType type = sharedType(call);
    Operands.requireOrderable(call, type);
    return type;
  }

  private static Routine routine(CallSite call, NullBehavior nulls, Evaluator body) {
    return Declarations.routine(call.name(), nulls, body).withCanFail(false);
  }

  private static Expression edit(CallSite call, DataType element, Routine routine) {
    return withElement(call, element, new ArrayType(element), routine);
  }

  /** A call whose first argument is an array of a type, and whose last is of that type. */
  private static Expression withElement(
      CallSite call, DataType element, DataType result, Routine routine) {
    int last = call.size() - 1;
    return new Call(
        routine,
        call.arguments()
            .update(0, call.coercion().cast(call.argument(0), new ArrayType(element)))
            .update(last, call.coercion().cast(call.argument(last), element)),
        result);
  }

  private static int indexOf(Arguments values) {
    return Elements.indexOf(values.list(0), values.value(1), values.type(1));
  }

  private static @Nullable Object contains(Arguments values) {
    if (indexOf(values) >= 0) {
      return true;
    }
    return Elements.hasNull(values.list(0)) ? null : false;
  }

  private static Object remove(Arguments values) {
    List<@Nullable Object> elements = values.list(0);
    return Elements.select(
        elements, i -> values.type(1).compareNullsFirst(elements.get(i), values.value(1)) != 0);
  }

  /**
   * Puts the last argument at an index of the result. A gap beyond either end is filled with NULLs.
   */
  private static @Nullable Object insert(Arguments values, int index) {
    if (values.isNull(0)) {
      return null;
    }
    List<@Nullable Object> elements = values.list(0);
    long position = ConstructorFunctions.positionOf(index, elements.size() + 1);
    long first = Math.min(position, 0);
    long end = Math.max(position, elements.size()) + 1;
    values.environment().budget().spend(end - first);
    return Elements.tabulate(
        Elements.checkedLength(end - first),
        i -> {
          long at = first + i;
          return at == position
              ? values.valueOrNull(values.size() - 1)
              : Elements.getOrNull(elements, at < position ? at : at - 1);
        });
  }
}
