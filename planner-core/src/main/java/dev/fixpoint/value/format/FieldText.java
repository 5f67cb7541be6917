package dev.fixpoint.value.format;

import static dev.fixpoint.type.DataTypes.STRING;
import static dev.fixpoint.type.DataTypes.TIMESTAMP;
import static dev.fixpoint.type.DataTypes.TIMESTAMP_NTZ;

import dev.fixpoint.cast.Casts;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.support.Conversion;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.TypeKind;
import dev.fixpoint.value.datetime.DateTimeParser;
import dev.fixpoint.value.datetime.DateTimePattern;
import dev.fixpoint.value.datetime.Timestamps;
import io.vavr.control.Option;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/** Single values as JSON strings and CSV fields hold them. */
final class FieldText {
  private final FormatOptions options;

  FieldText(FormatOptions options) {
    this.options = options;
  }

  String write(Object value, DataType type) {
    String pattern = pattern(type);
    if (pattern == null && type.is(TypeKind.TIMESTAMP)) {
      pattern = "yyyy-MM-dd'T'HH:mm:ss.SSSXXXXX";
    } else if (pattern == null && type.is(TypeKind.TIMESTAMP_NTZ)) {
      pattern = "yyyy-MM-dd'T'HH:mm:ss.SSS";
    }
    return pattern == null
        ? Casts.text(value, type)
        : DateTimePattern.forFormatting(pattern)
            .format(
                Timestamps.zoned(
                    value, type.is(TypeKind.TIMESTAMP) ? options.zone() : ZoneId.of("UTC")));
  }

  /** Null if the text is not a value of the type. */
  @Nullable Object read(String text, DataType type) {
    String pattern = pattern(type);
    if (pattern == null && type.is(TypeKind.TIMESTAMP)) {
      return DateTimeParser.timestamp(text, options.zone());
    }
    if (pattern == null && type.is(TypeKind.TIMESTAMP_NTZ) && DateTimeParser.namesZone(text)) {
      return null;
    }
    if (pattern == null) {
      return convert(type.is(TypeKind.DECIMAL) ? text.replace(",", "") : text, STRING, type);
    }
    DateTimePattern parser = DateTimePattern.forParsing(pattern);
    try {
      return type.is(TypeKind.TIMESTAMP)
          ? parser.parseTimestamp(text, options.zone())
          : convert(parser.parseTimestampNtz(text), TIMESTAMP_NTZ, type);
    } catch (SqlException mismatch) {
      return null;
    }
  }

  /** The value as TRY_CAST gives it; null also if the types do not convert. */
  static @Nullable Object convert(Object value, DataType from, DataType to) {
    Option<Conversion> conversion = Casts.conversion(from, to);
    try {
      return conversion.isEmpty() ? null : conversion.get().converter().convert(value);
    } catch (SqlException mismatch) {
      return null;
    }
  }

  private @Nullable String pattern(DataType type) {
    return switch (type.kind()) {
      case DATE -> options.get("dateFormat");
      case TIMESTAMP -> options.get("timestampFormat");
      case TIMESTAMP_NTZ -> options.get("timestampNTZFormat");
      default -> null;
    };
  }
}
