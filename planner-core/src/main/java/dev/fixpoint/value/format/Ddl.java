package dev.fixpoint.value.format;

import static dev.fixpoint.type.DataTypes.DOUBLE;

import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.type.ArrayType;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.StructType;
import java.math.BigDecimal;
import java.util.Locale;
import java.util.regex.Pattern;

/** Inferred types, and the text that {@code schema_of_json} and {@code schema_of_csv} give. */
final class Ddl {
  private static final Pattern PLAIN_NAME = Pattern.compile("[A-Za-z_]\\w*");

  private Ddl() {}

  static String of(DataType type) {
    if (type instanceof StructType struct) {
      return struct
          .fields()
          .map(field -> quoted(field.name()) + ": " + of(field.type()))
          .mkString("STRUCT<", ", ", ">");
    }
    return type instanceof ArrayType array
        ? "ARRAY<" + of(array.element()) + ">"
        : type.name().toUpperCase(Locale.ROOT);
  }

  /** The narrowest decimal type for a number, or double if it has too many digits or none. */
  static DataType decimalOrDouble(String number) {
    try {
      return Literal.of(new BigDecimal(number)).type();
    } catch (NumberFormatException | SqlException notDecimal) {
      return DOUBLE;
    }
  }

  static String quoted(String name) {
    return PLAIN_NAME.matcher(name).matches() ? name : "`" + name.replace("`", "``") + "`";
  }
}
