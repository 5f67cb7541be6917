package dev.fixpoint.compare.run;

import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.type.ArrayType;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.MapType;
import dev.fixpoint.type.MapValue;
import dev.fixpoint.type.StructType;
import io.vavr.collection.Array;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** The values of one row. */
public record Row(List<@Nullable Object> values) {
  /** An object that equals another row's only if no query can tell the two apart. */
  Object identity(Array<Column> columns, boolean roundsFloats) {
    return identities(values, i -> columns.get(i).type(), roundsFloats);
  }

  /** Whether a value is -0.0, or holds it. */
  static boolean hasNegativeZero(@Nullable Object value) {
    return value instanceof List<?> parts
        ? parts.stream().anyMatch(Row::hasNegativeZero)
        : Objects.equals(value, -0.0) || Objects.equals(value, -0f);
  }

  /** The values as constants. */
  public Array<Literal> literals(Array<Column> columns) {
    return columns.zipWithIndex((column, i) -> new Literal(values.get(i), column.type()));
  }

  private static Object identities(
      List<?> values, IntFunction<DataType> types, boolean roundsFloats) {
    List<@Nullable Object> identities = new ArrayList<>(values.size());
    for (int i = 0; i < values.size(); i++) {
      Object value = values.get(i);
      identities.add(value == null ? null : identity(value, types.apply(i), roundsFloats));
    }
    return identities;
  }

  private static Object identity(Object value, DataType type, boolean roundsFloats) {
    if (type instanceof ArrayType array && value instanceof List<?> elements) {
      return identities(elements, i -> array.element(), roundsFloats);
    }
    if (type instanceof StructType struct && value instanceof List<?> fields) {
      return identities(fields, i -> struct.fields().get(i).type(), roundsFloats);
    }
    if (type instanceof MapType map && value instanceof MapValue entries) {
      return List.of(
          identities(entries.keys(), i -> map.keyType(), roundsFloats),
          identities(entries.values(), i -> map.valueType(), roundsFloats));
    }
    if (roundsFloats && value instanceof Double number) {
      // Scaled, since a round number is often just halfway between two floats.
      return (float) (number / Math.E) + 0f;
    }
    return value instanceof byte[] bytes ? ByteBuffer.wrap(bytes) : value;
  }
}
