package dev.fixpoint.interop.jdbc;

import static dev.fixpoint.interop.jdbc.MappedType.lacking;
import static dev.fixpoint.interop.jdbc.MappedType.same;
import static dev.fixpoint.interop.jdbc.MappedType.wider;

import dev.fixpoint.type.DataTypes;
import dev.fixpoint.type.StructField;
import dev.fixpoint.type.StructType;
import dev.fixpoint.type.TimeType;
import io.vavr.collection.Array;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a type as DuckDB prints it, such as {@code STRUCT("a b" DECIMAL(3,1)[], c INTEGER)}. */
final class DuckDbTypes {
  private static final Pattern FIELD =
      Pattern.compile("(?:\"((?:[^\"]|\"\")*+)\"|(\\w+)) (.+)", Pattern.DOTALL);

  private DuckDbTypes() {}

  static MappedType parse(String name) {
    if (name.endsWith("]")) {
      MappedType list = parse(name.substring(0, name.lastIndexOf('['))).array();
      return name.endsWith("[]") ? list : wider(list.type());
    }
    int open = name.indexOf('(');
    if (open < 0 || !name.endsWith(")")) {
      return scalar(name);
    }
    Array<String> parts = split(name.substring(open + 1, name.length() - 1));
    return switch (name.substring(0, open)) {
      case "DECIMAL" ->
          MappedType.decimal(
              "DECIMAL", Integer.parseInt(parts.head()), Integer.parseInt(parts.last()));
      case "MAP" -> map(parse(parts.head()), parse(parts.last()));
      case "STRUCT" -> struct(parts);
      default -> lacking(name);
    };
  }

  private static MappedType scalar(String name) {
    return switch (name) {
      case "BOOLEAN" -> same(DataTypes.BOOLEAN);
      case "TINYINT" -> same(DataTypes.TINYINT);
      case "SMALLINT" -> same(DataTypes.SMALLINT);
      case "INTEGER" -> same(DataTypes.INT);
      case "BIGINT" -> same(DataTypes.BIGINT);
      case "UTINYINT" -> wider(DataTypes.SMALLINT);
      case "USMALLINT" -> wider(DataTypes.INT);
      case "UINTEGER" -> wider(DataTypes.BIGINT);
      case "UBIGINT" -> wider(DataTypes.decimal(20, 0));
      case "FLOAT" -> same(DataTypes.FLOAT);
      case "DOUBLE" -> same(DataTypes.DOUBLE);
      case "VARCHAR" -> same(DataTypes.STRING);
      case "BLOB" -> same(DataTypes.BINARY);
      case "DATE" -> same(DataTypes.DATE);
      case "TIME" -> same(new TimeType(6));
      case "TIMESTAMP" -> same(DataTypes.TIMESTAMP_NTZ);
      case "TIMESTAMP_S", "TIMESTAMP_MS" -> wider(DataTypes.TIMESTAMP_NTZ);
      case "TIMESTAMP WITH TIME ZONE" -> same(DataTypes.TIMESTAMP);
      default -> lacking(name);
    };
  }

  private static MappedType map(MappedType key, MappedType value) {
    return new MappedType(
        DataTypes.map(key.type(), value.type()), key.needsCast() || value.needsCast());
  }

  private static MappedType struct(Array<String> declarations) {
    List<StructField> fields = new ArrayList<>();
    boolean needsCast = false;
    for (String declaration : declarations) {
      Matcher field = FIELD.matcher(declaration);
      if (!field.matches()) {
        return lacking(declaration);
      }
      String name = field.group(1) == null ? field.group(2) : field.group(1).replace("\"\"", "\"");
      MappedType type = parse(field.group(3));
      fields.add(new StructField(name, type.type()));
      needsCast |= type.needsCast();
    }
    return new MappedType(new StructType(Array.ofAll(fields)), needsCast);
  }

  /** Splits at the commas that are outside all parentheses and quotes. */
  private static Array<String> split(String list) {
    List<String> parts = new ArrayList<>();
    int start = 0;
    int depth = 0;
    char quote = 0;
    for (int i = 0; i < list.length(); i++) {
      char next = list.charAt(i);
      if (quote != 0) {
        quote = next == quote ? 0 : quote;
      } else if (next == '"' || next == '\'') {
        quote = next;
      } else if (next == '(' || next == ')') {
        depth += next == '(' ? 1 : -1;
      } else if (next == ',' && depth == 0) {
        parts.add(list.substring(start, i).strip());
        start = i + 1;
      }
    }
    parts.add(list.substring(start).strip());
    return Array.ofAll(parts);
  }
}
