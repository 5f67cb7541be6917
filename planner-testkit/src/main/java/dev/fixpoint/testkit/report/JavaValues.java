package dev.fixpoint.testkit.report;

import dev.fixpoint.expr.Literal;
import dev.fixpoint.type.ArrayType;
import dev.fixpoint.type.CalendarInterval;
import dev.fixpoint.type.CharType;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.DecimalType;
import dev.fixpoint.type.IntervalType;
import dev.fixpoint.type.MapType;
import dev.fixpoint.type.MapValue;
import dev.fixpoint.type.StructType;
import dev.fixpoint.type.TimeType;
import dev.fixpoint.type.UserType;
import io.vavr.collection.Array;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes types and values as Java. */
final class JavaValues {
  private JavaValues() {}

  static String call(String function, Object... arguments) {
    return Array.of(arguments).mkString(function + "(", ", ", ")");
  }

  static String array(Array<?> elements) {
    return elements.isEmpty() ? "Array.empty()" : elements.mkString("Array.of(", ", ", ")");
  }

  /** A list that may hold null. */
  static String list(Array<String> elements) {
    return elements.equals(Array.of("null"))
        ? "Collections.singletonList(null)"
        : elements.mkString("Arrays.asList(", ", ", ")");
  }

  static String string(String text) {
    StringBuilder quoted = new StringBuilder("\"");
    for (int i = 0; i < text.length(); i++) {
      char next = text.charAt(i);
      if (next < ' ') {
        quoted.append("\\%03o".formatted((int) next));
      } else {
        quoted.append(next == '"' || next == '\\' ? "\\" : "").append(next);
      }
    }
    return quoted.append('"').toString();
  }

  /** An engine's type is taken from a variable of its name. */
  static String type(DataType type) {
    if (type instanceof DecimalType decimal) {
      return call("DataTypes.decimal", decimal.precision(), decimal.scale());
    } else if (type instanceof ArrayType array) {
      return call("DataTypes.array", type(array.element()));
    } else if (type instanceof MapType map) {
      return call("DataTypes.map", type(map.keyType()), type(map.valueType()));
    } else if (type instanceof StructType struct) {
      return call(
          "DataTypes.struct",
          struct
              .fields()
              .map(field -> call("new StructField", string(field.name()), type(field.type())))
              .mkString(", "));
    } else if (type instanceof IntervalType interval) {
      return call(
          "new IntervalType",
          "IntervalType.Unit." + interval.start(),
          "IntervalType.Unit." + interval.end());
    } else if (type instanceof CharType chars) {
      return call("new CharType", chars.length(), chars.isVarying());
    } else if (type instanceof TimeType time) {
      return call("new TimeType", time.precision());
    }
    return type instanceof UserType ? type.name() : "DataTypes." + type.kind();
  }

  static String literal(Literal literal) {
    DataType type = literal.type();
    if (literal.isNull()) {
      return call("Literal.nullOf", type(type));
    }
    String value = value(literal.value(), type);
    return switch (type.kind()) {
      case BOOLEAN, INT, BIGINT, DOUBLE, STRING -> call("Literal.of", value);
      default -> call("new Literal", value, type(type));
    };
  }

  static String value(@Nullable Object value, DataType type) {
    if (value == null) {
      return "null";
    }
    return switch (type.kind()) {
      case TINYINT -> "(byte) " + value;
      case SMALLINT -> "(short) " + value;
      case BIGINT, DAY_TIME_INTERVAL -> value + "L";
      case FLOAT ->
          Float.isFinite((Float) value)
              ? value + "f"
              : call("Float.parseFloat", string(value.toString()));
      case DOUBLE ->
          Double.isFinite((Double) value)
              ? value.toString()
              : call("Double.parseDouble", string(value.toString()));
      case DECIMAL -> call("new BigDecimal", string(value.toString()));
      case STRING -> string((String) value);
      case BINARY ->
          call("HexFormat.of().parseHex", string(HexFormat.of().formatHex((byte[]) value)));
      case DATE, TIME, TIMESTAMP, TIMESTAMP_NTZ ->
          call(value.getClass().getSimpleName() + ".parse", string(value.toString()));
      case ARRAY -> values((List<?>) value, ((ArrayType) type).element());
      case STRUCT ->
          list(
              ((StructType) type)
                  .fields()
                  .zipWithIndex((field, i) -> value(((List<?>) value).get(i), field.type())));
      case MAP -> map((MapValue) value, (MapType) type);
      case CALENDAR_INTERVAL -> interval((CalendarInterval) value);
      default -> value.toString();
    };
  }

  private static String values(List<?> values, DataType type) {
    return list(Array.tabulate(values.size(), i -> value(values.get(i), type)));
  }

  private static String map(MapValue map, MapType type) {
    return call(
        "new MapValue", values(map.keys(), type.keyType()), values(map.values(), type.valueType()));
  }

  private static String interval(CalendarInterval interval) {
    return call(
        "new CalendarInterval", interval.months(), interval.days(), interval.microseconds() + "L");
  }
}
