package dev.fixpoint.value.number;

import dev.fixpoint.type.MapValue;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where equal values are merged, as in a group or a set, their zeros lose the sign. */
public final class Zeros {
  private Zeros() {}

  /** The value with 0.0 for each -0.0 in it. */
  public static Object unsigned(Object value) {
    if (value instanceof Double number) {
      return number + 0.0;
    }
    if (value instanceof Float number) {
      return number + 0.0f;
    }
    if (value instanceof MapValue map) {
      return new MapValue(map.keys(), allUnsigned(map.values()));
    }
    return value instanceof List<?> parts ? allUnsigned(parts) : value;
  }

  public static List<@Nullable Object> allUnsigned(List<?> values) {
    List<@Nullable Object> result = new ArrayList<>(values.size());
    for (Object value : values) {
      result.add(value == null ? null : unsigned(value));
    }
    return result;
  }
}
