package dev.fixpoint.builtin.conversion;

import static dev.fixpoint.function.ScalarFunction.named;
import static dev.fixpoint.function.Signature.takes;
import static java.util.Objects.requireNonNull;

import dev.fixpoint.builtin.support.Declarations;
import dev.fixpoint.cast.Casts;
import dev.fixpoint.cast.TypeFamily;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.AggregateRoutine;
import dev.fixpoint.expr.Call;
import dev.fixpoint.expr.Cast;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.NullBehavior;
import dev.fixpoint.expr.Routine;
import dev.fixpoint.function.AggregateFunction;
import dev.fixpoint.function.Arguments;
import dev.fixpoint.function.CallSite;
import dev.fixpoint.function.Evaluator;
import dev.fixpoint.function.Signature;
import dev.fixpoint.function.SqlFunction;
import dev.fixpoint.function.TableFunction;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.DataTypes;
import dev.fixpoint.type.StructField;
import dev.fixpoint.type.StructType;
import dev.fixpoint.type.TypeKind;
import dev.fixpoint.type.TypePattern;
import dev.fixpoint.type.Variant;
import dev.fixpoint.value.format.VariantSchema;
import dev.fixpoint.value.variant.VariantEdits;
import dev.fixpoint.value.variant.VariantJson;
import dev.fixpoint.value.variant.VariantPath;
import dev.fixpoint.value.variant.VariantValues;
import io.vavr.collection.Array;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Functions that make, read and change variants. */
public final class VariantFunctions {
  private static final DataType VARIANT = DataTypes.VARIANT;
  private static final DataType STRING = DataTypes.STRING;
  private static final TypePattern TEXT = TypeFamily.exactly(STRING);
  private static final TypePattern FLAG = TypeFamily.exactly(DataTypes.BOOLEAN);
  private static final TypePattern NEW_PART =
      TypeFamily.of(
          "castable to variant",
          type -> type.is(TypeKind.NULL) || VariantValues.canHold(type, false));
  private static final StructType PART =
      DataTypes.struct(
          new StructField("pos", DataTypes.INT),
          new StructField("key", STRING),
          new StructField("value", VARIANT));

  private static final Routine GET =
      Declarations.routine(
          "variant_get",
          NullBehavior.PROPAGATES,
          values ->
              VariantPath.parse(values.string(1), "INVALID_VARIANT_GET_PATH")
                  .find(variant(values)));

  private VariantFunctions() {}

  public static Array<SqlFunction> functions() {
    TableFunction explode =
        TableFunction.named("variant_explode")
            .total()
            .onlyInFrom()
            .overload(takes(VARIANT).withNames("input"), PART, VariantFunctions::parts);
    Signature edit = takes(VARIANT, STRING, NEW_PART);
    return Array.<SqlFunction>of(
            named("parse_json").strict().overload(TEXT, VARIANT, VariantFunctions::parse),
            named("try_parse_json")
                .propagatesNull()
                .overload(
                    takes(TEXT),
                    VARIANT,
                    Declarations.nullInsteadOf(
                        values -> VariantJson.parse(values.string(0)), "VARIANT_SIZE_LIMIT")),
            named("to_variant_object")
                .strict()
                .overload(
                    takes(
                        TypeFamily.of(
                            "array, map or struct",
                            type -> type.depth() > 0 && VariantValues.canHold(type, true))),
                    VARIANT,
                    values -> VariantValues.of(values.value(0), values.type(0))),
            named(":").overload(takes(TypeFamily.ANY, STRING), VariantFunctions::path),
            getter("variant_get", Cast.Mode.EXPLICIT),
            getter("try_variant_get", Cast.Mode.TRY),
            named("is_variant_null")
                .neverNull()
                .total()
                .overload(
                    takes(VARIANT),
                    DataTypes.BOOLEAN,
                    values -> Variant.NULL.equals(values.valueOrNull(0))),
            Declarations.total("is_valid_variant")
                .overload(takes(VARIANT), DataTypes.BOOLEAN, values -> true),
            Declarations.total("schema_of_variant")
                .overload(
                    takes(VARIANT),
                    STRING,
                    values -> new VariantSchema().add(variant(values)).toString()),
            schemaAggregate(),
            explode,
            explode.outer(),
            named("variant_delete")
                .nulls(NullBehavior.ONLY_FROM_NULL)
                .overload(
                    takes(VARIANT, STRING).variadic(STRING), VARIANT, VariantFunctions::delete),
            Declarations.total("variant_strip_nulls")
                .check(call -> call.constant(1))
                .overload(
                    takes(VARIANT).optional(FLAG, Literal.TRUE),
                    VARIANT,
                    values -> VariantEdits.stripNulls(variant(values), values.bool(1))))
        .appendAll(
            editors(
                "variant_insert",
                edit,
                values -> VariantEdits.insert(variant(values), values.string(1), newPart(values))))
        .appendAll(
            editors(
                "variant_array_append",
                edit,
                values -> VariantEdits.append(variant(values), values.string(1), newPart(values))))
        .appendAll(
            editors(
                "variant_set",
                edit.optional(FLAG, Literal.TRUE),
                values ->
                    VariantEdits.set(
                        variant(values), values.string(1), newPart(values), values.bool(3))));
  }

  private static Variant parse(String text) {
    Variant variant = VariantJson.parse(text);
    if (variant == null) {
      throw new SqlException(
          "MALFORMED_RECORD_IN_PARSING",
          "'" + text + "' is not JSON with unique keys; try_parse_json gives NULL instead");
    }
    return variant;
  }

  /** {@code v:a.b}, whose path the parser has spelled out. */
  private static Expression path(CallSite call) {
    if (!call.type(0).is(TypeKind.VARIANT)) {
      throw new SqlException(
          "COLUMN_IS_NOT_VARIANT_TYPE", "`:` extracts from a variant, not from " + call.type(0));
    }
    return new Call(GET, call.arguments(), VARIANT);
  }

  /** With a type, it is a cast of the part at the path. */
  private static SqlFunction getter(String name, Cast.Mode mode) {
    return named(name)
        .overload(
            takes(VARIANT, STRING).optional(TypeFamily.ANY),
            call -> {
              Expression part = new Call(GET, call.arguments().take(2), VARIANT);
              return call.size() == 2
                  ? part
                  : Casts.of(part, FormatArguments.schema(call, 2), mode, call.settings());
            });
  }

  /** A function that changes a variant, and its {@code try_} form. */
  private static Array<SqlFunction> editors(String name, Signature signature, Evaluator edit) {
    Consumer<CallSite> flagIsConstant = call -> Array.range(3, call.size()).forEach(call::constant);
    Evaluator lenient =
        Declarations.nullInsteadOf(edit, VariantEdits.TYPE_MISMATCH, VariantEdits.DUPLICATE_KEY);
    return Array.of(
        named(name).strict().check(flagIsConstant).overload(signature, VARIANT, edit),
        named("try_" + name)
            .propagatesNull()
            .check(flagIsConstant)
            .overload(signature, VARIANT, lenient));
  }

  private static @Nullable Variant delete(Arguments values) {
    Variant rest = (Variant) values.valueOrNull(0);
    for (int i = 1; rest != null && i < values.size(); i++) {
      rest = values.isNull(i) ? rest : VariantEdits.delete(rest, values.string(i));
    }
    return rest;
  }

  private static Iterator<List<@Nullable Object>> parts(Arguments values) {
    List<List<@Nullable Object>> rows = new ArrayList<>();
    variant(values)
        .elements()
        .forEach(element -> rows.add(Arrays.asList(rows.size(), null, element)));
    variant(values)
        .fields()
        .forEach((key, value) -> rows.add(Arrays.asList(rows.size(), key, value)));
    return rows.iterator();
  }

  private static SqlFunction schemaAggregate() {
    return AggregateFunction.named("schema_of_variant_agg")
        .declaring(
            AggregateRoutine.Property.SKIPS_NULLS,
            AggregateRoutine.Property.NEVER_NULL,
            AggregateRoutine.Property.NEVER_FAILS)
        .overload(
            takes(VARIANT),
            STRING,
            call ->
                new AggregateRoutine.Accumulator() {
                  private final VariantSchema schema = new VariantSchema();

                  @Override
                  public void add(@Nullable Object[] arguments) {
                    schema.add((Variant) requireNonNull(arguments[0]));
                  }

                  @Override
                  public Object result() {
                    return schema.toString();
                  }
                });
  }

  private static Variant variant(Arguments values) {
    return (Variant) values.value(0);
  }

  private static Variant newPart(Arguments values) {
    return VariantValues.of(values.value(2), values.type(2));
  }
}
