package dev.fixpoint.interop.sql.dialect;

import static dev.fixpoint.interop.sql.dialect.Fields.concat;
import static dev.fixpoint.interop.sql.dialect.Fields.joined;

import dev.fixpoint.type.ArrayType;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.MapType;
import dev.fixpoint.type.MapValue;
import dev.fixpoint.type.StructType;
import java.math.BigDecimal;
import java.util.HexFormat;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** DuckDB's types and literals. */
final class DuckDbValues extends StandardValues {
  /** A longer number may be read as a double. */
  private static final int MAX_BARE_DIGITS = 30;

  @Override
  @Nullable String typeName(DataType type) {
    if (type instanceof ArrayType array) {
      return concat(typeName(array.element()), "[]");
    }
    if (type instanceof MapType map) {
      return concat("MAP(", typeName(map.keyType()), ", ", typeName(map.valueType()), ")");
    }
    if (type instanceof StructType struct) {
      return fields(struct, "STRUCT(", " ", i -> typeName(struct.fields().get(i).type()));
    }
    return switch (type.kind()) {
      case NULL -> "INTEGER";
      case TINYINT -> "TINYINT";
      case DOUBLE -> "DOUBLE";
      case BINARY -> "BLOB";
      default -> isInterval(type) ? "INTERVAL" : super.typeName(type);
    };
  }

  @Override
  @Nullable String value(Object value, DataType type) {
    if (value instanceof Double number && Double.isFinite(number) && !number.equals(-0.0)) {
      return number + (number.toString().contains("E") ? "" : "E0");
    }
    if (value instanceof BigDecimal number && Uses.precision(type) > MAX_BARE_DIGITS) {
      return cast("'" + number.toPlainString() + "'", type);
    }
    if (value instanceof String text && CONTROL.matcher(text).find()) {
      return "concat("
          + CONTROL
              .matcher(quoted(text))
              .replaceAll(control -> "', chr(" + (int) control.group().charAt(0) + "), '")
          + ")";
    }
    return switch (type.kind()) {
      case BINARY -> "unhex('" + HexFormat.of().formatHex((byte[]) value) + "')";
      case ARRAY -> list((List<?>) value, ((ArrayType) type).element());
      case MAP -> map((MapValue) value, (MapType) type);
      case STRUCT -> struct((List<?>) value, (StructType) type);
      default -> isInterval(type) ? interval(value) : super.value(value, type);
    };
  }

  private @Nullable String list(List<?> elements, DataType type) {
    return elements.isEmpty()
        ? cast("[]", new ArrayType(type))
        : joined(elements.size(), i -> literal(elements.get(i), type), "[", "]");
  }

  private @Nullable String map(MapValue map, MapType type) {
    return concat(
        "map(", list(map.keys(), type.keyType()), ", ", list(map.values(), type.valueType()), ")");
  }

  private @Nullable String struct(List<?> values, StructType type) {
    return fields(
        type, "struct_pack(", " := ", i -> literal(values.get(i), type.fields().get(i).type()));
  }

  private @Nullable String fields(
      StructType struct, String opening, String separator, IntFunction<@Nullable String> part) {
    IntFunction<@Nullable String> field =
        i -> concat(identifier(struct.fields().get(i).name()), separator, part.apply(i));
    return Fields.areDistinct(struct) ? joined(struct.fields().size(), field, opening, ")") : null;
  }
}
