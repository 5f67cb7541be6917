package dev.fixpoint.builtin.collection;

import static dev.fixpoint.builtin.support.Declarations.total;
import static dev.fixpoint.builtin.support.Elements.ARRAY;
import static dev.fixpoint.cast.TypeFamily.ANY;
import static dev.fixpoint.cast.TypeFamily.INTEGRAL;
import static dev.fixpoint.cast.TypeFamily.exactly;
import static dev.fixpoint.function.ScalarFunction.ReturnType.OF_FIRST_ARGUMENT;
import static dev.fixpoint.function.ScalarFunction.named;
import static dev.fixpoint.function.Signature.takes;
import static dev.fixpoint.type.DataTypes.BOOLEAN;
import static dev.fixpoint.type.DataTypes.INT;
import static dev.fixpoint.type.DataTypes.STRING;

import dev.fixpoint.builtin.support.Elements;
import dev.fixpoint.builtin.support.Seeds;
import dev.fixpoint.cast.TypeFamily;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.NullBehavior;
import dev.fixpoint.expr.Operator;
import dev.fixpoint.function.Arguments;
import dev.fixpoint.function.CallSite;
import dev.fixpoint.function.SqlFunction;
import dev.fixpoint.type.ArrayType;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.DataTypes;
import dev.fixpoint.type.StructField;
import dev.fixpoint.type.StructType;
import dev.fixpoint.type.TypeKind;
import dev.fixpoint.value.text.TextLimits;
import io.vavr.collection.Array;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/** Functions that reshape, order and summarize arrays. */
public final class ArrayFunctions {
  private static final TypeFamily SORTABLE =
      TypeFamily.of(
              "array of an orderable type", type -> type.is(TypeKind.ARRAY) && type.isOrderable())
          .casting(new ArrayType(DataTypes.NULL), TypeKind.NULL);
  private static final TypeFamily NESTED =
      TypeFamily.of(
          "array of arrays",
          type -> type instanceof ArrayType array && array.element().is(TypeKind.ARRAY));

  private ArrayFunctions() {}

  public static Array<SqlFunction> functions() {
    TypeFamily string = exactly(STRING);
    return Array.of(
        total("array_compact")
            .overload(
                takes(ARRAY), OF_FIRST_ARGUMENT, values -> Elements.withoutNulls(values.list(0))),
        total("array_distinct")
            .overload(
                takes(SORTABLE),
                OF_FIRST_ARGUMENT,
                values -> Elements.distinct(values.list(0), Elements.typeOf(values.type(0)))),
        extreme("array_min", -1),
        extreme("array_max", 1),
        total("sort_array")
            .check(call -> call.constant(1))
            .overload(
                takes(SORTABLE).optional(exactly(BOOLEAN), Literal.TRUE),
                OF_FIRST_ARGUMENT,
                ArrayFunctions::sort),
        named("shuffle")
            .propagatesNull()
            .total()
            .nondeterministic()
            .check(call -> Seeds.requireConstant(call, 1))
            .overload(takes(ARRAY).optional(INTEGRAL), OF_FIRST_ARGUMENT, ArrayFunctions::shuffle),
        named("slice")
            .strict()
            .overload(takes(ARRAY, INT, INT), OF_FIRST_ARGUMENT, ArrayFunctions::slice),
        named("flatten")
            .propagatesNull()
            .overload(
                takes(NESTED),
                ArrayFunctions::elementType,
                values ->
                    Elements.hasNull(values.list(0)) ? null : Elements.flatten(values.list(0))),
        named("array_repeat")
            .nulls(NullBehavior.ONLY_FROM_NULL)
            .overload(
                takes(ANY, exactly(INT)),
                call -> new ArrayType(call.type(0)),
                values ->
                    values.isNull(1)
                        ? null
                        : Collections.nCopies(
                            Elements.checkedLength(Math.max(values.intValue(1), 0)),
                            values.valueOrNull(0))),
        named("array_join")
            .strict()
            .overload(
                takes(new ArrayType(STRING), string).optional(string),
                STRING,
                ArrayFunctions::join),
        total("arrays_zip")
            .overload(takes().variadic(ARRAY), ArrayFunctions::zippedType, ArrayFunctions::zip));
  }

  private static DataType elementType(CallSite call) {
    return Elements.typeOf(call.type(0));
  }

  private static SqlFunction extreme(String name, int sign) {
    return named(name)
        .propagatesNull()
        .total()
        .overload(
            takes(SORTABLE),
            ArrayFunctions::elementType,
            values -> {
              Object best = null;
              for (Object element : values.list(0)) {
                if (element != null
                    && (best == null
                        || Integer.signum(values.resultType().compare(element, best)) == sign)) {
                  best = element;
                }
              }
              return best;
            });
  }

  private static Object sort(Arguments values) {
    Comparator<@Nullable Object> ascending = Elements.typeOf(values.type(0))::compareNullsFirst;
    return values.list(0).stream()
        .sorted(values.bool(1) ? ascending : ascending.reversed())
        .toList();
  }

  private static Object shuffle(Arguments values) {
    List<@Nullable Object> elements = new ArrayList<>(values.list(0));
    Collections.shuffle(elements, new Random(Seeds.generator(values, 1).nextLong()));
    return elements;
  }

  private static Object slice(Arguments values) {
    List<@Nullable Object> elements = values.list(0);
    if (values.intValue(1) == 0 || values.intValue(2) < 0) {
      throw new SqlException(
          "INVALID_PARAMETER_VALUE",
          "`slice` needs a start other than 0, and a length of 0 or more");
    }
    long start = ConstructorFunctions.positionOf(values.intValue(1), elements.size());
    return Elements.select(
        elements, i -> start >= 0 && i >= start && i - start < values.intValue(2));
  }

  private static Object join(Arguments values) {
    List<String> parts = new ArrayList<>();
    long length = 0;
    for (Object element : values.list(0)) {
      if (element != null || values.size() > 2) {
        String part = element == null ? values.string(2) : (String) element;
        length += part.length() + values.string(1).length();
        parts.add(part);
      }
    }
    TextLimits.checkLength(length);
    return String.join(values.string(1), parts);
  }

  /** A field has the name of its argument, or else its position from 0. */
  private static DataType zippedType(CallSite call) {
    return new ArrayType(
        new StructType(
            Array.tabulate(
                call.size(),
                i -> {
                  boolean hasName =
                      call.context().argumentName(i).isDefined()
                          || call.argument(i) instanceof Column
                          || call.argument(i).is(Operator.STRUCT_FIELD);
                  return new StructField(
                      hasName ? call.fieldName(i) : Integer.toString(i),
                      Elements.typeOf(call.type(i)));
                })));
  }

  private static Object zip(Arguments values) {
    int longest = Array.tabulate(values.size(), i -> values.list(i).size()).max().getOrElse(0);
    return Elements.tabulate(
        longest,
        row -> Elements.tabulate(values.size(), i -> Elements.getOrNull(values.list(i), row)));
  }
}
