package dev.fixpoint.cast;

import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.support.Conversion;
import dev.fixpoint.settings.Settings;
import dev.fixpoint.type.CharType;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.TypeKind;
import dev.fixpoint.value.number.Decimals;
import io.vavr.collection.Array;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The conversions that storing a value in a column may apply: fewer than CAST, and checked. */
final class StoreAssignment {
  static final StoreAssignment DEFAULT = new StoreAssignment(Settings.DEFAULT);

  private static final List<TypeKind> BY_WIDTH =
      List.of(
          TypeKind.TINYINT,
          TypeKind.SMALLINT,
          TypeKind.INT,
          TypeKind.BIGINT,
          TypeKind.FLOAT,
          TypeKind.DOUBLE);

  private final Settings.StoreAssignment policy;
  private final Conversions conversions;

  /**
   * The policy alone decides whether a value that does not fit is an error, and ANSI mode does not.
   */
  StoreAssignment(Settings settings) {
    this.policy = settings.storeAssignment();
    this.conversions =
        new Conversions(settings.withAnsi(policy != Settings.StoreAssignment.LEGACY));
  }

  /** Null if values of one type cannot be stored in a column of the other. */
  @Nullable Conversion between(DataType from, DataType to) {
    if (from.is(TypeKind.NULL)) {
      return Conversions.IDENTITY;
    }
    if (NestedConversions.isNested(from) && NestedConversions.isNested(to)) {
      return NestedConversions.between(from, to, this::between, this::between);
    }
    Conversion conversion =
        isAllowed(from, to.inQueries()) ? conversions.between(from, to.inQueries()) : null;
    if (conversion == null) {
      return null;
    }
    if (to instanceof CharType text) {
      return new Conversion(
          value ->
              conversion.converter().convert(value) instanceof String whole
                  ? fit(whole, text)
                  : null,
          true,
          false);
    }
    return conversion.canFail() && from.isNumeric() && to.isNumeric()
        ? reportingOverflow(conversion, from, to)
        : conversion;
  }

  private boolean isAllowed(DataType from, DataType to) {
    if (from.is(TypeKind.USER) || to.is(TypeKind.USER)) {
      return from.equals(to) || CommonTypes.isImplicitUserCast(from, to);
    }
    if (policy == Settings.StoreAssignment.LEGACY || NestedConversions.isNested(from)) {
      return policy == Settings.StoreAssignment.LEGACY;
    }
    if (policy == Settings.StoreAssignment.STRICT) {
      return widens(from, to);
    }
    return from.kind() == to.kind()
        || to.is(TypeKind.STRING)
        || (from.isNumeric() && to.isNumeric())
        || (TemporalConversions.isDateOrTimestamp(from)
            && TemporalConversions.isDateOrTimestamp(to));
  }

  /** Spark counts a bigint as fitting in a float, and as the same as a timestamp. */
  private static boolean widens(DataType from, DataType to) {
    if (from.is(TypeKind.DECIMAL) || to.is(TypeKind.DECIMAL)) {
      boolean areExact =
          Array.of(from, to).forAll(type -> type.isIntegral() || type.is(TypeKind.DECIMAL));
      return to.is(TypeKind.STRING)
          || (areExact
              && Decimals.holds(Decimals.typeFor(to), Decimals.typeFor(from))
              && (!to.isIntegral() || !NumberConversions.between(from, to).canFail()));
    }
    if (from.isNumeric() && to.isNumeric()) {
      return BY_WIDTH.indexOf(from.kind()) <= BY_WIDTH.indexOf(to.kind());
    }
    return from.kind() == to.kind()
        || to.is(TypeKind.STRING)
        || (TemporalConversions.isDateOrTimestamp(from)
            && TemporalConversions.isDateOrTimestamp(to)
            && !to.is(TypeKind.DATE))
        || Set.of(from.kind(), to.kind()).equals(Set.of(TypeKind.BIGINT, TypeKind.TIMESTAMP));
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
                    + ValueText.DEFAULT.of(value, from)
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
