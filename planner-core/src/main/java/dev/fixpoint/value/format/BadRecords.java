package dev.fixpoint.value.format;

import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.StructType;
import dev.fixpoint.type.TypeKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What becomes of a record that does not match its schema: an error, or what could be read. */
final class BadRecords {
  private final boolean failFast;
  private final int textField;

  BadRecords(DataType schema, FormatOptions options) {
    String mode = options.get("mode", "PERMISSIVE").toUpperCase(Locale.ROOT);
    if (mode.equals("DROPMALFORMED")) {
      throw new SqlException("PARSE_MODE_UNSUPPORTED", "the mode must be PERMISSIVE or FAILFAST");
    }
    failFast = mode.equals("FAILFAST");
    String name = options.get("columnNameOfCorruptRecord", "_corrupt_record");
    textField =
        schema instanceof StructType struct
            ? struct.fields().indexWhere(field -> field.name().equals(name))
            : -1;
    if (textField >= 0
        && !((StructType) schema).fields().get(textField).type().is(TypeKind.STRING)) {
      throw new SqlException(
          "INVALID_CORRUPT_RECORD_TYPE", "the field `" + name + "` must be a string");
    }
  }

  /** The position of the field that gets the text of a bad record; -1 if the schema has none. */
  int textField() {
    return textField;
  }

  @Nullable Object handle(String text, @Nullable Object partial) {
    if (failFast) {
      throw new SqlException(
          "MALFORMED_RECORD_IN_PARSING", "the record " + text + " does not match the schema");
    }
    if (textField < 0 || !(partial instanceof List<?> fields)) {
      return partial;
    }
    List<@Nullable Object> marked = new ArrayList<>(fields);
    marked.set(textField, text);
    return marked;
  }
}
