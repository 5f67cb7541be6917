package dev.fixpoint.function;

import static dev.fixpoint.cast.TypeFamily.INTEGRAL;

import dev.fixpoint.cast.Coercion;
import dev.fixpoint.diagnostic.Diagnostic;
import dev.fixpoint.diagnostic.Span;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.Call;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Expressions;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.NullBehavior;
import dev.fixpoint.expr.Operator;
import dev.fixpoint.expr.Routine;
import dev.fixpoint.expr.RoutineId;
import dev.fixpoint.name.Misspellings;
import dev.fixpoint.settings.Settings;
import dev.fixpoint.type.ArrayType;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.MapType;
import dev.fixpoint.type.MapValue;
import dev.fixpoint.type.StructField;
import dev.fixpoint.type.StructType;
import dev.fixpoint.type.TypeKind;
import dev.fixpoint.type.TypePattern;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Binds {@code struct.field}, {@code array[index]} and {@code map[key]}. */
public final class Extractions {
  private static final Routine ELEMENT =
      Evaluator.routine(RoutineId.builtin("element"), NullBehavior.PROPAGATES, Extractions::element)
          .withOperator(Operator.ARRAY_ELEMENT);
  private static final Routine ELEMENT_OR_NULL =
      Evaluator.routine(
              RoutineId.builtin("element").under(Settings.DEFAULT.withAnsi(false)),
              NullBehavior.PROPAGATES,
              Extractions::element)
          .withCanFail(false);
  private static final Routine MAP_VALUE =
      Evaluator.routine(RoutineId.builtin("value"), NullBehavior.PROPAGATES, Extractions::mapValue)
          .withOperator(Operator.MAP_VALUE)
          .withCanFail(false);
  private static final Routine FIELD_OF_EACH =
      Evaluator.routine(
              RoutineId.builtin("field_of_each"),
              NullBehavior.IFF_NULL_ARGUMENT,
              Extractions::fields)
          .withCanFail(false);

  private Extractions() {}

  /** The part of a value that a key names; {@code a.b} has the string literal 'b' as its key. */
  public static Expression extract(Expression base, Expression key, Coercion coercion) {
    DataType type = base.type();
    if (type instanceof StructType struct) {
      return Expressions.field(base, position(struct, key, coercion));
    }
    if (type instanceof ArrayType array) {
      return fromArray(base, array, key, coercion);
    }
    if (type instanceof MapType map) {
      if (!map.keyType().isOrderable()) {
        throw new SqlException("DATATYPE_MISMATCH", "the keys of " + map + " cannot be compared");
      }
      return new Call(MAP_VALUE, Array.of(base, mapKey(key, map, coercion)), map.valueType());
    }
    if (type.is(TypeKind.NULL) || type.is(TypeKind.ERROR)) {
      return base;
    }
    throw new SqlException(
        "INVALID_EXTRACT_BASE_FIELD_TYPE",
        "`" + base.displayName() + "` is " + type + ", not a struct, an array or a map");
  }

  private static Expression fromArray(
      Expression base, ArrayType array, Expression key, Coercion coercion) {
    if (array.element() instanceof StructType struct && fieldName(key) != null) {
      return fieldOfEach(Array.of(base, Literal.of(position(struct, key, coercion))));
    }
    return new Call(
        coercion.settings().isAnsi() ? ELEMENT : ELEMENT_OR_NULL,
        Array.of(base, coerce(key, INTEGRAL, array, coercion)),
        array.element());
  }

  /** The field at a constant position, of each struct of an array. */
  public static Expression fieldOfEach(Array<Expression> structsAndPosition) {
    StructType struct = (StructType) ((ArrayType) structsAndPosition.head().type()).element();
    int position = (Integer) Objects.requireNonNull(structsAndPosition.last().constantValue());
    return new Call(
            FIELD_OF_EACH, structsAndPosition, new ArrayType(struct.fields().get(position).type()))
        .withRebinder(Extractions::fieldOfEach);
  }

  /** A name that no key can be, as in {@code m.name} for int keys, fails at once. */
  private static Expression mapKey(Expression key, MapType map, Coercion coercion) {
    Expression coerced = coerce(key, map.keyType(), map, coercion);
    return fieldName(key) != null && coerced.isFoldable()
        ? new Literal(coerced.constantValue(), coerced.type())
        : coerced;
  }

  private static Expression coerce(
      Expression key, TypePattern wanted, DataType base, Coercion coercion) {
    Option<Expression> coerced = coercion.implicitCast(key, wanted);
    if (coerced.isEmpty()) {
      throw new SqlException(
          "DATATYPE_MISMATCH",
          "a subscript of " + base + " must be " + wanted + ", not " + key.type());
    }
    return coerced.get();
  }

  private static @Nullable String fieldName(Expression key) {
    return key instanceof Literal literal && literal.value() instanceof String name ? name : null;
  }

  private static int position(StructType struct, Expression key, Coercion coercion) {
    String name = fieldName(key);
    if (name == null) {
      throw new SqlException(
          "INVALID_EXTRACT_FIELD_TYPE",
          "a field is named by a string literal, not by " + key.displayName());
    }
    Array<Integer> positions =
        struct
            .positionsOf(name)
            .filter(
                at -> !coercion.isCaseSensitive() || struct.fields().get(at).name().equals(name));
    if (positions.isEmpty()) {
      throw new SqlException(
          new Diagnostic("FIELD_NOT_FOUND", "no field `" + name + "` in " + struct, Span.NONE)
              .withSuggestions(
                  Array.ofAll(Misspellings.closest(name, struct.fields().map(StructField::name)))));
    }
    if (positions.size() > 1) {
      throw new SqlException(
          "AMBIGUOUS_REFERENCE_TO_FIELDS", "`" + name + "` names several fields of " + struct);
    }
    return positions.head();
  }

  private static @Nullable Object element(Arguments arguments) {
    List<@Nullable Object> elements = arguments.list(0);
    long index = arguments.longValue(1);
    if (index < 0 || index >= elements.size()) {
      if (!arguments.settings().isAnsi()) {
        return null;
      }
      throw new SqlException(
          "INVALID_ARRAY_INDEX",
          "no index "
              + index
              + " in an array of "
              + elements.size()
              + "; get() gives NULL instead");
    }
    return elements.get((int) index);
  }

  private static @Nullable Object mapValue(Arguments arguments) {
    MapValue map = arguments.map(0);
    for (int i = 0; i < map.size(); i++) {
      if (arguments.type(1).compare(map.keys().get(i), arguments.value(1)) == 0) {
        return map.values().get(i);
      }
    }
    return null;
  }

  private static Object fields(Arguments arguments) {
    List<@Nullable Object> fields = new ArrayList<>();
    for (Object struct : arguments.list(0)) {
      fields.add(struct == null ? null : ((List<?>) struct).get(arguments.intValue(1)));
    }
    return fields;
  }
}
