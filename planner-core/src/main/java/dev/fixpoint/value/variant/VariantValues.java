package dev.fixpoint.value.variant;

import dev.fixpoint.type.ArrayType;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.MapType;
import dev.fixpoint.type.MapValue;
import dev.fixpoint.type.StructField;
import dev.fixpoint.type.StructType;
import dev.fixpoint.type.TypeKind;
import dev.fixpoint.type.Variant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Makes variants of SQL's values. */
public final class VariantValues {
  private VariantValues() {}

  /**
   * Whether values of a type can become variants. A cast makes no objects, which lose the order of
   * fields.
   */
  public static boolean canHold(DataType type, boolean asObjects) {
    if (type.depth() > Variant.MOST_DEPTH) {
      return false;
    } else if (type instanceof ArrayType array) {
      return canHold(array.element(), asObjects);
    } else if (type instanceof MapType map) {
      return asObjects && map.keyType().is(TypeKind.STRING) && canHold(map.valueType(), true);
    } else if (type instanceof StructType struct) {
      return asObjects && struct.fields().forAll(field -> canHold(field.type(), true));
    }
    return type.is(TypeKind.VARIANT) || Variant.isScalarType(type);
  }

  public static Variant of(@Nullable Object value, DataType type) {
    if (value == null) {
      return Variant.NULL;
    } else if (type instanceof ArrayType array) {
      List<Variant> elements = new ArrayList<>();
      for (Object element : (List<?>) value) {
        elements.add(of(element, array.element()));
      }
      return Variant.array(elements);
    } else if (type instanceof MapType map && value instanceof MapValue entries) {
      return object(entries.keys(), entries.values(), i -> map.valueType());
    } else if (type instanceof StructType struct) {
      return object(
          struct.fields().map(StructField::name).asJava(),
          (List<?>) value,
          i -> struct.fields().get(i).type());
    }
    return value instanceof Variant variant ? variant : Variant.of(value, type);
  }

  private static Variant object(List<?> keys, List<?> values, IntFunction<DataType> typeAt) {
    Map<String, Variant> fields = new HashMap<>();
    for (int i = 0; i < keys.size(); i++) {
      String key = (String) keys.get(i);
      if (fields.put(key, of(values.get(i), typeAt.apply(i))) != null) {
        throw VariantEdits.duplicateKey(key);
      }
    }
    return Variant.object(fields);
  }
}
