package dev.fixpoint.cast;

import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.Conversion;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.TypeKind;
import dev.fixpoint.type.UserType;
import org.jspecify.annotations.Nullable;

/** The matrix of ANSI casts. Each method gives null for types that do not convert. */
final class Conversions {
  static final Conversion IDENTITY = new Conversion(value -> value, false, true);

  private Conversions() {}

  static @Nullable Conversion between(DataType from, DataType to) {
    if (from.equals(to) || from.is(TypeKind.NULL) || from.is(TypeKind.ERROR)) {
      return IDENTITY;
    }
    UserType.UserCast declared = userCast(from, to);
    if (declared != null) {
      return new Conversion(declared.convert()::apply, true, false);
    }
    if (to.is(TypeKind.STRING)) {
      return new Conversion(value -> ValueText.of(value, from), false, from.is(TypeKind.BOOLEAN));
    }
    if (from.is(TypeKind.STRING)) {
      return TextConversions.to(to);
    }
    if (from.isNumeric() && (to.isNumeric() || to.is(TypeKind.BOOLEAN))) {
      return to.isNumeric()
          ? NumberConversions.between(from, to)
          : NumberConversions.toBoolean(from);
    }
    if (from.is(TypeKind.BOOLEAN)) {
      return to.isNumeric() ? NumberConversions.fromBoolean(to) : null;
    }
    return NestedConversions.isNested(from)
        ? NestedConversions.between(from, to, Conversions::between, Conversions::between)
        : TemporalConversions.between(from, to);
  }

  /** For TRY_CAST, which makes NULL of just the element or field that fails. */
  static @Nullable Conversion lenient(DataType from, DataType to) {
    return NestedConversions.isNested(from) && NestedConversions.isNested(to)
        ? NestedConversions.between(from, to, Conversions::infallible, Conversions::nullOnFailure)
        : between(from, to);
  }

  static @Nullable Conversion infallible(DataType from, DataType to) {
    Conversion conversion = between(from, to);
    return conversion == null || conversion.canFail() ? null : conversion;
  }

  static UserType.@Nullable UserCast userCast(DataType from, DataType to) {
    UserType.UserCast cast = from instanceof UserType source ? source.castTo(to).getOrNull() : null;
    return cast == null && to instanceof UserType target ? target.castFrom(from).getOrNull() : cast;
  }

  private static @Nullable Conversion nullOnFailure(DataType from, DataType to) {
    Conversion conversion = lenient(from, to);
    if (conversion == null || !conversion.canFail()) {
      return conversion;
    }
    return new Conversion(
        value -> {
          try {
            return conversion.converter().convert(value);
          } catch (SqlException e) {
            if (e.isRecoverable()) {
              return null;
            }
            throw e;
          }
        },
        false,
        false);
  }
}
