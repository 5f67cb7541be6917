package dev.fixpoint.builtin.collection;

import static dev.fixpoint.cast.TypeFamily.ANY;
import static dev.fixpoint.cast.TypeFamily.ANY_ARRAY;
import static dev.fixpoint.cast.TypeFamily.ANY_MAP;
import static dev.fixpoint.cast.TypeFamily.oneOf;
import static dev.fixpoint.function.Signature.takes;
import static dev.fixpoint.function.TableFunction.named;
import static dev.fixpoint.type.DataTypes.BIGINT;
import static dev.fixpoint.type.DataTypes.INT;

import dev.fixpoint.builtin.support.Elements;
import dev.fixpoint.cast.TypeFamily;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.function.Arguments;
import dev.fixpoint.function.CallSite;
import dev.fixpoint.function.SqlFunction;
import dev.fixpoint.function.TableFunction;
import dev.fixpoint.type.ArrayType;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.DataTypes;
import dev.fixpoint.type.MapType;
import dev.fixpoint.type.MapValue;
import dev.fixpoint.type.StructField;
import dev.fixpoint.type.StructType;
import dev.fixpoint.type.TypeKind;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** The functions that give rows. */
public final class GeneratorFunctions {
  private static final TypeFamily ARRAY_OF_STRUCTS =
      TypeFamily.of(
          "array of structs",
          type -> type instanceof ArrayType array && array.element().is(TypeKind.STRUCT));

  private GeneratorFunctions() {}

  public static Array<SqlFunction> functions() {
    TableFunction explode = explode("explode", false);
    TableFunction posexplode = explode("posexplode", true);
    TableFunction inline =
        named("inline")
            .total()
            .overload(
                takes(ARRAY_OF_STRUCTS).withNames("input"),
                call -> (StructType) Elements.typeOf(call.type(0)),
                GeneratorFunctions::structs);
    return Array.of(
        explode,
        explode.outer(),
        posexplode,
        posexplode.outer(),
        inline,
        inline.outer(),
        named("stack")
            .total()
            .acceptingNull()
            .overload(
                takes(TypeFamily.of("int", INT), ANY).variadic(ANY),
                GeneratorFunctions::withTypedNulls,
                GeneratorFunctions::stackedType,
                GeneratorFunctions::stacked),
        named("range")
            .total()
            .onlyInFrom()
            .overload(
                takes(ANY).optional(ANY).optional(ANY).optional(ANY),
                GeneratorFunctions::withStartEndAndStep,
                call -> DataTypes.struct(new StructField("id", BIGINT)),
                GeneratorFunctions::range));
  }

  private static TableFunction explode(String name, boolean numbered) {
    return named(name)
        .total()
        .overload(
            takes(oneOf(ANY_ARRAY, ANY_MAP)).withNames("collection"),
            call -> {
              Array<StructField> fields =
                  call.type(0) instanceof MapType map
                      ? MapFunctions.entryType(map).fields()
                      : Array.of(new StructField("col", Elements.typeOf(call.type(0))));
              return new StructType(
                  numbered ? fields.prepend(new StructField("pos", INT)) : fields);
            },
            values ->
                IntStream.range(0, Elements.sizeOf(values.value(0)))
                    .mapToObj(
                        i -> {
                          List<@Nullable Object> row =
                              values.value(0) instanceof MapValue map
                                  ? Arrays.asList(i, map.keys().get(i), map.values().get(i))
                                  : Arrays.asList(i, values.list(0).get(i));
                          return numbered ? row : row.subList(1, row.size());
                        })
                    .iterator());
  }

  private static Iterator<List<?>> structs(Arguments values) {
    List<?> nulls = Collections.nCopies(((StructType) values.resultType()).fields().size(), null);
    return values.list(0).stream()
        .<List<?>>map(struct -> struct == null ? nulls : (List<?>) struct)
        .iterator();
  }

  /** Gives each bare NULL the type of its column, and checks that the other values have it. */
  private static CallSite withTypedNulls(CallSite call) {
    Array<StructField> columns = stackedType(call).fields();
    return call.withArguments(
        Array.tabulate(
            call.size(),
            i -> {
              DataType type = i == 0 ? INT : columns.get((i - 1) % columns.size()).type();
              if (!call.type(i).is(TypeKind.NULL) && !call.type(i).equals(type)) {
                throw call.mismatch(
                    "argument " + (i + 1) + " must be " + type + ", like the rest of its column");
              }
              return call.coercion().cast(call.argument(i), type);
            }));
  }

  private static StructType stackedType(CallSite call) {
    int rows = (Integer) call.nonNullConstant(0);
    if (rows < 1) {
      throw call.mismatch("the number of rows must be positive");
    }
    int width = (call.size() - 2) / rows + 1;
    return new StructType(
        Array.tabulate(
            width,
            column ->
                new StructField(
                    "col" + column,
                    Array.rangeBy(column + 1, call.size(), width)
                        .map(call::type)
                        .find(type -> !type.is(TypeKind.NULL))
                        .getOrElse(DataTypes.NULL))));
  }

  private static Iterator<List<@Nullable Object>> stacked(Arguments values) {
    int width = ((StructType) values.resultType()).fields().size();
    return LongStream.range(0, values.intValue(0))
        .mapToObj(
            row ->
                Elements.tabulate(
                    width,
                    column -> {
                      long index = 1 + row * width + column;
                      return index < values.size() ? values.valueOrNull((int) index) : null;
                    }))
        .iterator();
  }

  /**
   * Leaves three bigint literals. A fourth argument, the number of partitions, means nothing here.
   */
  private static CallSite withStartEndAndStep(CallSite call) {
    Array<Long> given = Array.tabulate(call.size(), i -> rangeArgument(call, i));
    Array<Long> all = (given.size() == 1 ? given.prepend(0L) : given).append(1L);
    if (all.get(2) == 0 || (given.size() > 3 && given.get(3) < 1)) {
      throw new SqlException(
          "FAILED_FUNCTION_CALL", "`range` needs a step other than 0, and at least one partition");
    }
    return call.withArguments(all.take(3).map(value -> Literal.of((long) value)));
  }

  private static long rangeArgument(CallSite call, int index) {
    Option<Expression> number = call.coercion().implicitCast(call.argument(index), BIGINT);
    if (number.exists(value -> !value.isFoldable())) {
      throw new SqlException(
          "NON_FOLDABLE_ARGUMENT", "argument " + (index + 1) + " of `range` must be a constant");
    }
    if (number.isDefined()
        && call.withArguments(Array.of(number.get())).constant(0) instanceof Long value) {
      return value;
    }
    throw new SqlException(
        "UNEXPECTED_INPUT_TYPE",
        "argument " + (index + 1) + " of `range` must be a bigint other than NULL");
  }

  private static Iterator<List<Long>> range(Arguments values) {
    long end = values.longValue(1);
    long step = values.longValue(2);
    return LongStream.iterate(
            values.longValue(0),
            id -> step > 0 ? id < end : id > end,
            // A step that wraps around has passed the end.
            id -> (id + step > id) == (step > 0) ? id + step : end)
        .mapToObj(id -> List.of(id))
        .iterator();
  }
}
