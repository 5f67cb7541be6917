package dev.fixpoint.value.format;

import static dev.fixpoint.type.DataTypes.BIGINT;
import static dev.fixpoint.type.DataTypes.BOOLEAN;
import static dev.fixpoint.type.DataTypes.DATE;
import static dev.fixpoint.type.DataTypes.DOUBLE;
import static dev.fixpoint.type.DataTypes.INT;
import static dev.fixpoint.type.DataTypes.STRING;
import static dev.fixpoint.type.DataTypes.TIMESTAMP;

import dev.fixpoint.cast.Casts;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.type.ArrayType;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.MapType;
import dev.fixpoint.type.MapValue;
import dev.fixpoint.type.StructField;
import dev.fixpoint.type.StructType;
import dev.fixpoint.type.TypeKind;
import io.vavr.collection.Array;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Structs as lines of CSV. */
public final class Csv {
  private final FormatOptions options;
  private final CsvDialect dialect;
  private final FieldText fields;

  public Csv(FormatOptions options) {
    this.options = options;
    dialect = new CsvDialect(options);
    fields = new FieldText(options);
  }

  /** Reads lines as {@code from_csv} does. */
  public Function<String, @Nullable Object> reader(StructType schema) {
    for (StructField field : schema.fields()) {
      if (!Casts.canCast(STRING, field.type()) || field.type().is(TypeKind.VARIANT)) {
        throw new SqlException("UNSUPPORTED_DATATYPE", "a field of CSV cannot be " + field.type());
      }
    }
    BadRecords badRecords = new BadRecords(schema, options);
    return line -> read(line, schema, badRecords);
  }

  /** Writes a line as {@code to_csv} does. */
  public String write(List<?> values, StructType type) {
    List<@Nullable String> texts = new ArrayList<>();
    for (int i = 0; i < values.size(); i++) {
      Object value = values.get(i);
      texts.add(value == null ? null : text(value, type.fields().get(i).type()));
    }
    return dialect.join(texts);
  }

  /** The type of a line, written as DDL. */
  public String inferSchema(String line) {
    List<@Nullable String> texts = dialect.split(line);
    return Ddl.of(
        new StructType(
            Array.tabulate(texts.size(), i -> new StructField("_c" + i, typeOf(texts.get(i))))));
  }

  private @Nullable Object read(String line, StructType schema, BadRecords badRecords) {
    List<@Nullable String> texts = dialect.split(line);
    List<@Nullable Object> values = new ArrayList<>();
    boolean complete = true;
    int used = 0;
    for (StructField field : schema.fields()) {
      String text = null;
      if (values.size() != badRecords.textField()) {
        text = used < texts.size() ? texts.get(used) : null;
        used++;
      }
      Object value = text == null ? null : value(text, field.type());
      complete &= text == null || value != null;
      values.add(value);
    }
    return complete && used == texts.size() ? values : badRecords.handle(line, values);
  }

  /** Stricter than a cast: an integer has no spaces around it, and words have one spelling. */
  private @Nullable Object value(String text, DataType type) {
    if (type.is(TypeKind.BOOLEAN)
        && !text.equalsIgnoreCase("true")
        && !text.equalsIgnoreCase("false")) {
      return null;
    }
    if (type.isFloatingPoint()
        && text.matches("(?i)[+-]?(inf|nan)")
        && !text.matches("-?Inf|NaN")) {
      return null;
    }
    return (type.isIntegral() || type.is(TypeKind.DECIMAL)) && !text.equals(text.trim())
        ? null
        : fields.read(text, type);
  }

  private DataType typeOf(@Nullable String text) {
    if (text == null) {
      return STRING;
    }
    DataType type =
        Array.of(INT, BIGINT, DOUBLE, DATE, TIMESTAMP, BOOLEAN)
            .find(each -> value(text, each) != null)
            .getOrElse(STRING);
    if (type.is(TypeKind.DOUBLE) && text.matches("[+-]?\\d+")) {
      return Ddl.decimalOrDouble(text);
    }
    return type.is(TypeKind.DATE) && options.get("dateFormat") == null && text.contains(":")
        ? TIMESTAMP
        : type;
  }

  private String text(Object value, DataType type) {
    if (value instanceof byte[] bytes) {
      return "[" + HexFormat.ofDelimiter(" ").withUpperCase().formatHex(bytes) + "]";
    }
    if (value instanceof MapValue map && type instanceof MapType entries) {
      return Array.tabulate(
              map.size(),
              i ->
                  text(map.keys().get(i), entries.keyType())
                      + " ->"
                      + part(map.values().get(i), entries.valueType()))
          .mkString("{", ", ", "}");
    }
    if (value instanceof List<?> parts) {
      IntFunction<DataType> typeAt =
          i ->
              type instanceof StructType struct
                  ? struct.fields().get(i).type()
                  : ((ArrayType) type).element();
      String inside =
          Array.tabulate(parts.size(), i -> part(parts.get(i), typeAt.apply(i)))
              .mkString(",")
              .replaceFirst("^ ", "");
      return type.is(TypeKind.ARRAY) ? "[" + inside + "]" : "{" + inside + "}";
    }
    // Unlike a cast, this gives a very small decimal an exponent.
    return value instanceof BigDecimal ? value.toString() : fields.write(value, type);
  }

  /** A part of a nested value after a space; nothing at all for NULL. */
  private String part(@Nullable Object value, DataType type) {
    String text = value == null ? options.get("nullValue") : text(value, type);
    return text == null ? "" : " " + text;
  }
}
