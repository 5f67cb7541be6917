package example.lakehouse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.fixpoint.cast.Casts;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.DataTypes;
import dev.fixpoint.type.StructField;
import dev.fixpoint.type.StructType;
import dev.fixpoint.type.TypeKind;
import io.vavr.collection.Array;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A struct is an object, and any other value the text that CAST gives. */
final class JsonValues {
  private JsonValues() {}

  static boolean canStore(DataType type) {
    return type instanceof StructType struct
        ? struct.fields().forAll(field -> canStore(field.type()))
        : Casts.canCast(DataTypes.STRING, type)
            && !type.is(TypeKind.BINARY)
            && !type.is(TypeKind.VARIANT);
  }

  static Object parse(String text, DataType type) {
    return Casts.cast(Literal.of(text), type).constantValue();
  }

  /** Converts only the part of a value that the names of fields lead to. */
  static Object read(JsonNode json, DataType type, Array<String> path) {
    if (json.isNull() || json.isMissingNode()) {
      return null;
    }
    if (!(type instanceof StructType struct)) {
      return parse(json.asText(), type);
    }
    if (path.isEmpty()) {
      return struct
          .fields()
          .map(field -> read(json.path(field.name()), field.type(), path))
          .toJavaList();
    }
    StructField field = struct.fields().find(each -> each.name().equals(path.head())).get();
    return read(json.path(field.name()), field.type(), path.tail());
  }

  static Object write(Object value, DataType type) {
    if (value == null || !(type instanceof StructType struct)) {
      return value == null ? null : Casts.text(value, type);
    }
    Map<String, Object> object = new LinkedHashMap<>();
    struct
        .fields()
        .forEachWithIndex(
            (field, i) -> object.put(field.name(), write(((List<?>) value).get(i), field.type())));
    return object;
  }
}
