package dev.fixpoint.interop.sql.dialect;

import static dev.fixpoint.interop.sql.dialect.Fields.concat;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.fixpoint.cast.Casts;
import dev.fixpoint.interop.sql.spelling.TypeFamilies;
import dev.fixpoint.type.ArrayType;
import dev.fixpoint.type.DataType;
import java.math.BigDecimal;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** PostgreSQL's names, types and literals. It has no byte, so a tinyint is kept in a smallint. */
final class PostgresValues extends StandardValues {
  /** A longer name would be cut short, and could then be another's. */
  private static final int MAX_NAME_BYTES = 63;

  @Override
  @Nullable String identifier(String name) {
    return name.getBytes(UTF_8).length > MAX_NAME_BYTES ? null : super.identifier(name);
  }

  @Override
  @Nullable String typeName(DataType type) {
    if (type instanceof ArrayType array) {
      return TypeFamilies.isNested(array.element())
          ? null
          : concat(typeName(array.element()), "[]");
    }
    return switch (type.kind()) {
      case TINYINT -> "SMALLINT";
      case STRING, NULL -> "TEXT";
      case BINARY -> "BYTEA";
      case TIMESTAMP -> "TIMESTAMPTZ";
      default -> isInterval(type) ? "INTERVAL" : super.typeName(type);
    };
  }

  @Override
  @Nullable String value(Object value, DataType type) {
    // How a plain string reads a backslash is a setting of the server.
    if (value instanceof String text
        && text.indexOf(0) < 0
        && (text.contains("\\") || CONTROL.matcher(text).find())) {
      return "E"
          + quoted(
              CONTROL
                  .matcher(text.replace("\\", "\\\\"))
                  .replaceAll(
                      control -> "\\\\u" + HexFormat.of().toHexDigits(control.group().charAt(0))));
    }
    if (value instanceof BigDecimal number && number.scale() > 0) {
      return number.toPlainString();
    }
    return switch (type.kind()) {
      case BINARY -> "decode('" + HexFormat.of().formatHex((byte[]) value) + "', 'hex')";
      case TIMESTAMP ->
          isCommonEra(value) ? "TIMESTAMPTZ '" + Casts.text(value, type) + "+00'" : null;
      case ARRAY -> array((List<?>) value, (ArrayType) type);
      default -> isInterval(type) ? interval(value) : super.value(value, type);
    };
  }

  private @Nullable String array(List<?> elements, ArrayType type) {
    String array =
        Fields.joined(
            elements.size(), i -> literal(elements.get(i), type.element()), "ARRAY[", "]");
    return elements.isEmpty() || typeName(type) == null ? cast(array, type) : array;
  }
}
