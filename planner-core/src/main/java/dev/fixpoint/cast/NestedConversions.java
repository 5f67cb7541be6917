package dev.fixpoint.cast;

import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.support.Conversion;
import dev.fixpoint.tree.support.DeepStack;
import dev.fixpoint.type.ArrayType;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.MapType;
import dev.fixpoint.type.MapValue;
import dev.fixpoint.type.StructType;
import dev.fixpoint.type.TypeKind;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Converts arrays, maps and structs part by part. Each method gives null if a part has no way. */
final class NestedConversions {
  /** Finds the conversion of one part. */
  interface Parts {
    @Nullable Conversion between(DataType from, DataType to);
  }

  private NestedConversions() {}

  static boolean isNested(DataType type) {
    return type.is(TypeKind.ARRAY) || type.is(TypeKind.MAP) || type.is(TypeKind.STRUCT);
  }

  static @Nullable Conversion between(DataType from, DataType to, Parts keys, Parts values) {
    if (DeepStack.isNeededFor(from.depth())) {
      return DeepStack.call(() -> between(from, to, keys, values));
    }
    if (from instanceof ArrayType source && to instanceof ArrayType target) {
      Conversion element = values.between(source.element(), target.element());
      return element == null
          ? null
          : combine(value -> convertAll((List<?>) value, element), List.of(element));
    }
    if (from instanceof MapType source && to instanceof MapType target) {
      Conversion key = keys.between(source.keyType(), target.keyType());
      Conversion entry = values.between(source.valueType(), target.valueType());
      return key == null || entry == null
          ? null
          : combine(value -> convertMap((MapValue) value, key, entry), List.of(key, entry));
    }
    return from instanceof StructType source && to instanceof StructType target
        ? struct(source, target, values)
        : null;
  }

  private static @Nullable Conversion struct(StructType from, StructType to, Parts parts) {
    if (from.fields().size() != to.fields().size()) {
      return null;
    }
    List<Conversion> fields = new ArrayList<>();
    for (int i = 0; i < from.fields().size(); i++) {
      Conversion field = parts.between(from.fields().get(i).type(), to.fields().get(i).type());
      if (field == null) {
        return null;
      }
      fields.add(field);
    }
    return combine(value -> convertFields((List<?>) value, fields), fields);
  }

  private static Conversion combine(Conversion.Converter converter, List<Conversion> parts) {
    boolean canFail = false;
    boolean lossless = true;
    for (Conversion part : parts) {
      canFail |= part.canFail();
      lossless &= part.isLossless();
    }
    return new Conversion(converter, canFail, lossless);
  }

  private static List<@Nullable Object> convertAll(List<?> values, Conversion conversion) {
    List<@Nullable Object> converted = new ArrayList<>(values.size());
    for (Object value : values) {
      converted.add(convert(value, conversion));
    }
    return converted;
  }

  private static List<@Nullable Object> convertFields(List<?> values, List<Conversion> fields) {
    List<@Nullable Object> converted = new ArrayList<>(values.size());
    for (int i = 0; i < values.size(); i++) {
      converted.add(convert(values.get(i), fields.get(i)));
    }
    return converted;
  }

  private static MapValue convertMap(MapValue map, Conversion key, Conversion value) {
    List<Object> keys = new ArrayList<>(map.size());
    for (Object each : map.keys()) {
      Object converted = key.converter().convert(each);
      if (converted == null) {
        throw new SqlException("NULL_MAP_KEY", "the map key " + each + " would become NULL");
      }
      keys.add(converted);
    }
    return new MapValue(keys, convertAll(map.values(), value));
  }

  private static @Nullable Object convert(@Nullable Object value, Conversion conversion) {
    return value == null ? null : conversion.converter().convert(value);
  }
}
