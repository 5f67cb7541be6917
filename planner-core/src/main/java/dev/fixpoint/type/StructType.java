package dev.fixpoint.type;

import io.vavr.collection.Array;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Named fields in a fixed order. */
public final class StructType extends DataType {
  private final Array<StructField> fields;

  public StructType(Array<StructField> fields) {
    super(TypeKind.STRUCT);
    this.fields = fields;
  }

  public Array<StructField> fields() {
    return fields;
  }

  @Override
  public String name() {
    return fields.mkString("struct<", ",", ">");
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
  public boolean isOrderable() {
    return fields.forAll(field -> field.type().isOrderable());
  }

  @Override
  public boolean equalMeansIdentical() {
    return fields.forAll(field -> field.type().equalMeansIdentical());
  }

  @Override
  public DataType inQueries() {
    return new StructType(
        fields.map(field -> new StructField(field.name(), field.type().inQueries())));
  }

  @Override
  public boolean contains(TypeKind wanted) {
    return is(wanted) || fields.exists(field -> field.type().contains(wanted));
  }

  /**
   * By field, since a field's name may hold the commas and colons that the type's name is made of.
   */
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof StructType that && fields.equals(that.fields);
  }

  @Override
  public int hashCode() {
    return fields.hashCode();
  }
}
