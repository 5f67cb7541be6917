package dev.fixpoint.interop.json;

import dev.fixpoint.type.ArrayType;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.DataTypes;
import dev.fixpoint.type.MapType;
import dev.fixpoint.type.StructField;
import dev.fixpoint.type.StructType;
import dev.fixpoint.type.TypeKind;
import java.util.Map;

/** A type is its name in SQL, or an object if it has parts. */
final class StoredTypes {
  private StoredTypes() {}

  static Object write(DataType type, ObjectEncoder parent) {
    if (type instanceof ArrayType array) {
      return parent.encode(array.element(), (element, out) -> out.type("element", element));
    } else if (type instanceof MapType map) {
      return parent.encode(
          map, (entries, out) -> out.type("key", map.keyType()).type("value", map.valueType()));
    } else if (type instanceof StructType struct) {
      return parent.encode(
          struct.fields(),
          (fields, out) ->
              out.objects(
                  "fields",
                  fields,
                  (field, part) -> part.text("name", field.name()).type("type", field.type())));
    }
    return type.is(TypeKind.UNSUPPORTED) ? Map.of("unsupported", type.name()) : type.name();
  }

  static DataType read(String name, ObjectDecoder parent) {
    return parent.get(name) instanceof String sql
        ? parent.reading().parseType(sql)
        : parent.object(name, StoredTypes::readParts);
  }

  private static DataType readParts(ObjectDecoder in) {
    if (in.has("element")) {
      return new ArrayType(in.type("element"));
    } else if (in.has("key")) {
      return new MapType(in.type("key"), in.type("value"));
    } else if (in.has("unsupported")) {
      return DataTypes.unsupported(in.text("unsupported"));
    }
    return new StructType(
        in.objects("fields", field -> new StructField(field.text("name"), field.type("type"))));
  }
}
