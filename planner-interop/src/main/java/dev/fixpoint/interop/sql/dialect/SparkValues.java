package dev.fixpoint.interop.sql.dialect;

import static dev.fixpoint.interop.sql.dialect.Fields.concat;
import static dev.fixpoint.interop.sql.dialect.Fields.joined;

import dev.fixpoint.cast.Casts;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.type.ArrayType;
import dev.fixpoint.type.CalendarInterval;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.DataTypes;
import dev.fixpoint.type.MapType;
import dev.fixpoint.type.MapValue;
import dev.fixpoint.type.StructField;
import dev.fixpoint.type.StructType;
import dev.fixpoint.type.TypeKind;
import dev.fixpoint.type.Variant;
import io.vavr.collection.Array;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Spark's names, types and literals. */
final class SparkValues {
  /** Spark puts a setting or an environment variable in place of this, even inside quotes. */
  private static final String SUBSTITUTION = "${";

  private SparkValues() {}

  static @Nullable String identifier(String name) {
    return name.contains(SUBSTITUTION)
        ? null
        : name.isEmpty() ? "``" : Identifiers.quote(name, "`");
  }

  static @Nullable String typeName(DataType type) {
    if (type instanceof ArrayType array) {
      return concat("ARRAY<", typeName(array.element()), ">");
    }
    if (type instanceof MapType map) {
      return concat("MAP<", typeName(map.keyType()), ", ", typeName(map.valueType()), ">");
    }
    if (type instanceof StructType struct) {
      Array<StructField> fields = struct.fields();
      return joined(
          fields.size(),
          i -> concat(identifier(fields.get(i).name()), ": ", typeName(fields.get(i).type())),
          "STRUCT<",
          ">");
    }
    return switch (type.kind()) {
      case USER, UNSUPPORTED, ERROR -> null;
      default -> type.name().toUpperCase(Locale.ROOT);
    };
  }

  static @Nullable String literal(Literal literal) {
    return literal(literal.value(), literal.type());
  }

  private static @Nullable String literal(@Nullable Object value, DataType type) {
    if (value == null) {
      return type.is(TypeKind.NULL) ? "NULL" : cast("NULL", type);
    }
    return switch (type.kind()) {
      case BOOLEAN -> value.toString().toUpperCase(Locale.ROOT);
      case TINYINT -> value + "Y";
      case SMALLINT -> value + "S";
      case INT -> value.toString();
      case BIGINT -> value + "L";
      case FLOAT, DOUBLE -> floating((Number) value, type);
      case DECIMAL -> decimal((BigDecimal) value, type);
      case STRING -> string((String) value);
      case BINARY -> "X'" + HexFormat.of().formatHex((byte[]) value) + "'";
      case DATE, TIMESTAMP_NTZ -> type.kind() + " '" + Casts.text(value, type) + "'";
      case TIMESTAMP -> "TIMESTAMP '" + Casts.text(value, type) + "Z'";
      case TIME -> cast("TIME '" + Casts.text(value, type) + "'", type);
      case YEAR_MONTH_INTERVAL, DAY_TIME_INTERVAL -> Casts.text(value, type);
      case CALENDAR_INTERVAL -> calendarInterval((CalendarInterval) value);
      case ARRAY, MAP, STRUCT -> nested(value, type);
      case VARIANT -> variant((Variant) value);
      case NULL, USER, UNSUPPORTED, ERROR -> null;
    };
  }

  /** Part by part, since JSON text would lose the types of dates, floats and the like. */
  private static @Nullable String variant(Variant value) {
    if (value.scalar() != null) {
      return concat("CAST(", literal(value.scalar(), value.type()), " AS VARIANT)");
    }
    if (value.elements().isEmpty() && value.fields().isEmpty()) {
      return "parse_json('" + (value.isArray() ? "[]" : value.isObject() ? "{}" : "null") + "')";
    }
    String parts =
        value.isArray()
            ? nested(value.elements(), DataTypes.array(DataTypes.VARIANT))
            : nested(
                new MapValue(
                    new ArrayList<>(value.fields().keySet()),
                    new ArrayList<>(value.fields().values())),
                DataTypes.map(DataTypes.STRING, DataTypes.VARIANT));
    return concat("to_variant_object(", parts, ")");
  }

  private static @Nullable String nested(Object value, DataType type) {
    if (value instanceof MapValue map) {
      MapType types = (MapType) type;
      IntFunction<@Nullable String> entry =
          i ->
              concat(
                  literal(map.keys().get(i), types.keyType()),
                  ", ",
                  literal(map.values().get(i), types.valueType()));
      return map.size() == 0 ? cast("map()", type) : joined(map.size(), entry, "map(", ")");
    }
    List<?> parts = (List<?>) value;
    if (type instanceof ArrayType array) {
      return parts.isEmpty()
          ? cast("array()", type)
          : joined(parts.size(), i -> literal(parts.get(i), array.element()), "array(", ")");
    }
    Array<StructField> fields = ((StructType) type).fields();
    return joined(
        fields.size(),
        i ->
            concat(string(fields.get(i).name()), ", ", literal(parts.get(i), fields.get(i).type())),
        "named_struct(",
        ")");
  }

  private static @Nullable String floating(Number value, DataType type) {
    boolean isPlain = Double.isFinite(value.doubleValue()) && !value.toString().equals("-0.0");
    return isPlain && type.is(TypeKind.DOUBLE) ? value + "D" : cast("'" + value + "'", type);
  }

  private static @Nullable String decimal(BigDecimal value, DataType type) {
    String digits = value.toPlainString() + (value.scale() == 0 ? "BD" : "");
    return Literal.of(value).type().equals(type) ? digits : cast(digits, type);
  }

  private static String calendarInterval(CalendarInterval value) {
    String seconds = BigDecimal.valueOf(value.microseconds() % 60_000_000, 6).toPlainString();
    long minutes = value.microseconds() / 60_000_000;
    return "make_interval(0, "
        + value.months()
        + ", 0, "
        + value.days()
        + ", "
        + minutes / 60
        + ", "
        + minutes % 60
        + ", "
        + seconds
        + ")";
  }

  private static @Nullable String string(String text) {
    StringBuilder quoted = new StringBuilder("'");
    for (int i = 0; i < text.length(); i++) {
      char next = text.charAt(i);
      if (next == '\'' || next == '\\') {
        quoted.append('\\').append(next);
      } else if (Character.isISOControl(next)
          || next == '\u2028'
          || next == '\u2029'
          || text.startsWith(SUBSTITUTION, i)) {
        quoted.append("\\u").append(HexFormat.of().toHexDigits(next));
      } else {
        quoted.append(next);
      }
    }
    return Identifiers.isWellFormed(text) ? quoted.append('\'').toString() : null;
  }

  private static @Nullable String cast(String value, DataType type) {
    return concat("CAST(", value, " AS ", typeName(type), ")");
  }
}
