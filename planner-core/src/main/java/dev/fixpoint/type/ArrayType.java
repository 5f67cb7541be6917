package dev.fixpoint.type;

import io.vavr.collection.Array;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A list of elements of one type. */
public final class ArrayType extends NestedType {
  private final DataType element;

  public ArrayType(DataType element) {
    super(TypeKind.ARRAY, Array.of(element));
    this.element = element;
  }

  public DataType element() {
    return element;
  }

  @Override
  public int compare(Object left, Object right) {
    List<?> first = (List<?>) left;
    List<?> second = (List<?>) right;
    for (int i = 0; i < Math.min(first.size(), second.size()); i++) {
      int order = element.compareNullsFirst(first.get(i), second.get(i));
      if (order != 0) {
        return order;
      }
    }
    return Integer.compare(first.size(), second.size());
  }

  @Override
  public Object key(Object value) {
    List<@Nullable Object> keys = new ArrayList<>();
    for (Object each : (List<?>) value) {
      keys.add(element.keyOrNull(each));
    }
    return keys;
  }

  @Override
  DataType withParts(Array<DataType> parts) {
    return new ArrayType(parts.get(0));
  }
}
