package dev.fixpoint.type;

import io.vavr.collection.Array;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Keys of one type with values of another. Maps can be grouped, but SQL does not order them. */
public final class MapType extends NestedType {
  private final DataType keyType;
  private final DataType valueType;

  public MapType(DataType keyType, DataType valueType) {
    super(TypeKind.MAP, Array.of(keyType, valueType));
    this.keyType = keyType;
    this.valueType = valueType;
  }

  public DataType keyType() {
    return keyType;
  }

  public DataType valueType() {
    return valueType;
  }

  /** An arbitrary but fixed order, in which maps with the same entries are equal. */
  @Override
  public int compare(Object left, Object right) {
    return entriesType().compare(sortedEntries(left), sortedEntries(right));
  }

  @Override
  public Object key(Object value) {
    return entriesType().key(sortedEntries(value));
  }

  @Override
  public boolean isOrderable() {
    return false;
  }

  @Override
  public boolean equalMeansIdentical() {
    return false;
  }

  @Override
  DataType withParts(Array<DataType> parts) {
    return new MapType(parts.get(0), parts.get(1));
  }

  private ArrayType entriesType() {
    return new ArrayType(
        DataTypes.struct(new StructField("key", keyType), new StructField("value", valueType)));
  }

  private List<Object> sortedEntries(Object value) {
    MapValue map = (MapValue) value;
    List<Object> entries = new ArrayList<>();
    for (int i = 0; i < map.size(); i++) {
      entries.add(Arrays.asList(map.keys().get(i), map.values().get(i)));
    }
    entries.sort(entriesType().element()::compare);
    return entries;
  }
}
