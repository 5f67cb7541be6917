package dev.fixpoint.cast;

import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.Conversion;
import dev.fixpoint.type.CharType;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.TypeKind;
import org.jspecify.annotations.Nullable;

/** The conversions that storing a value in a column may apply: fewer than CAST, and checked. */
final class StoreAssignment {
  private StoreAssignment() {}

  /** Null if values of one type cannot be stored in a column of the other. */
  static @Nullable Conversion between(DataType from, DataType to) {
    if (from.is(TypeKind.NULL)) {
      return Conversions.IDENTITY;
    }
    if (NestedConversions.isNested(from) && !to.is(TypeKind.USER)) {
      return NestedConversions.between(
          from, to, StoreAssignment::between, StoreAssignment::between);
    }
    Conversion conversion =
        isAllowed(from, to.inQueries()) ? Conversions.between(from, to.inQueries()) : null;
    if (conversion == null) {
      return null;
    }
    if (to instanceof CharType text) {
      return new Conversion(value -> fit(ValueText.of(value, from), text), true, false);
    }
    return conversion.canFail() && from.isNumeric() && to.isNumeric()
        ? reportingOverflow(conversion, from, to)
        : conversion;
  }

  private static boolean isAllowed(DataType from, DataType to) {
    if (from.is(TypeKind.USER) || to.is(TypeKind.USER)) {
      return from.equals(to) || CommonTypes.isImplicitUserCast(from, to);
    }
    return from.kind() == to.kind()
        || to.is(TypeKind.STRING)
        || (from.isNumeric() && to.isNumeric())
        || (TemporalConversions.isDateOrTimestamp(from)
            && TemporalConversions.isDateOrTimestamp(to));
  }

  private static Conversion reportingOverflow(Conversion conversion, DataType from, DataType to) {
    return new Conversion(
        value -> {
          try {
            return conversion.converter().convert(value);
          } catch (SqlException overflow) {
            throw new SqlException(
                "CAST_OVERFLOW_IN_TABLE_INSERT",
                "the "
                    + from
                    + " "
                    + ValueText.of(value, from)
                    + " does not fit in a column of type "
                    + to,
                overflow);
          }
        },
        true,
        false);
  }

  /** Drops trailing spaces that do not fit, and pads a CHAR to its length. */
  private static String fit(String text, CharType type) {
    int excess = text.codePointCount(0, text.length()) - type.length();
    if (excess <= 0) {
      return type.isVarying() ? text : text + " ".repeat(-excess);
    }
    if (!text.endsWith(" ".repeat(excess))) {
      throw new SqlException("EXCEED_LIMIT_LENGTH", "'" + text + "' is too long for " + type);
    }
    return text.substring(0, text.length() - excess);
  }
}
