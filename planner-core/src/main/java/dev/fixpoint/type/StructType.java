package dev.fixpoint.type;

import dev.fixpoint.name.NameIndex;
import io.vavr.collection.Array;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Named fields in a fixed order. */
public final class StructType extends NestedType {
  private final Array<StructField> fields;
  private @Nullable NameIndex fieldIndex;

  public StructType(Array<StructField> fields) {
    super(TypeKind.STRUCT, fields.map(StructField::type));
    this.fields = fields;
  }

  public Array<StructField> fields() {
    return fields;
  }

  /** The positions of the fields that have a name in any letter case. */
  public Array<Integer> positionsOf(String name) {
    NameIndex index = fieldIndex;
    if (index == null) {
      index = new NameIndex(fields.map(StructField::name));
      fieldIndex = index;
    }
    return index.positionsOf(name);
  }

  @Override
  public int compare(Object left, Object right) {
    for (int i = 0; i < fields.size(); i++) {
      int order =
          fields.get(i).type().compareNullsFirst(((List<?>) left).get(i), ((List<?>) right).get(i));
      if (order != 0) {
        return order;
      }
    }
    return 0;
  }

  @Override
  public Object key(Object value) {
    List<@Nullable Object> keys = new ArrayList<>(fields.size());
    for (int i = 0; i < fields.size(); i++) {
      keys.add(fields.get(i).type().keyOrNull(((List<?>) value).get(i)));
    }
    return keys;
  }

  @Override
  DataType withParts(Array<DataType> parts) {
    return new StructType(
        fields.zipWith(parts, (field, type) -> new StructField(field.name(), type)));
  }

  @Override
  String labelOf(int part) {
    return fields.get(part).name() + ":";
  }
}
