package dev.fixpoint.cast;

import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.support.Conversion;
import dev.fixpoint.settings.Settings;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.TypeKind;
import dev.fixpoint.type.UserType;
import org.jspecify.annotations.Nullable;

/**
 * The matrix of casts under some settings. Each method gives null for types that do not convert.
 */
final class Conversions {
  static final Conversion IDENTITY = new Conversion(value -> value, false, true);

  static final Conversions DEFAULT = new Conversions(Settings.DEFAULT);

  private final Settings settings;

  Conversions(Settings settings) {
    this.settings = settings;
  }

  @Nullable Conversion between(DataType from, DataType to) {
    if (from.equals(to) || from.is(TypeKind.NULL) || from.is(TypeKind.ERROR)) {
      return IDENTITY;
    }
    UserType.UserCast declared = userCast(from, to);
    if (declared != null) {
      return new Conversion(declared.convert()::apply, true, false);
    }
    if (from.is(TypeKind.VARIANT)) {
      return VariantConversions.fromVariant(to, settings, false);
    }
    if (to.is(TypeKind.VARIANT)) {
      return VariantConversions.toVariant(from);
    }
    if (to.is(TypeKind.STRING)) {
      ValueText text = new ValueText(settings);
      return new Conversion(value -> text.of(value, from), false, from.is(TypeKind.BOOLEAN));
    }
    if (NestedConversions.isNested(from)) {
      return NestedConversions.between(
          from, to, settings.isAnsi() ? this::between : this::ofKey, this::between);
    }
    Conversion checked = checked(from, to);
    return settings.isAnsi() ? checked : LenientConversions.between(from, to, checked);
  }

  /** With ANSI mode off, no key of a map may be cast in a way that can give NULL. */
  private @Nullable Conversion ofKey(DataType from, DataType to) {
    boolean wraps = from.isNumeric() && to.isIntegral();
    return wraps || DEFAULT.infallible(from, to) != null ? between(from, to) : null;
  }

  private @Nullable Conversion checked(DataType from, DataType to) {
    if (from.is(TypeKind.STRING)) {
      return TextConversions.to(to, settings.zone());
    }
    if (from.isNumeric() && (to.isNumeric() || to.is(TypeKind.BOOLEAN))) {
      return to.isNumeric()
          ? NumberConversions.between(from, to)
          : NumberConversions.toBoolean(from);
    }
    if (from.is(TypeKind.BOOLEAN)) {
      return to.isNumeric() ? NumberConversions.fromBoolean(to) : null;
    }
    return TemporalConversions.between(from, to, settings);
  }

  /** For TRY_CAST, which makes NULL of just the element or field that fails. */
  @Nullable Conversion forTry(DataType from, DataType to) {
    if (from.is(TypeKind.VARIANT) && !from.equals(to)) {
      return VariantConversions.fromVariant(to, settings, true);
    }
    return NestedConversions.isNested(from) && NestedConversions.isNested(to)
        ? NestedConversions.between(from, to, this::infallible, this::nullOnFailure)
        : between(from, to);
  }

  @Nullable Conversion infallible(DataType from, DataType to) {
    Conversion conversion = between(from, to);
    return conversion == null
            || conversion.canFail()
            || (from.is(TypeKind.VARIANT) && !from.equals(to))
        ? null
        : conversion;
  }

  static UserType.@Nullable UserCast userCast(DataType from, DataType to) {
    UserType.UserCast cast = from instanceof UserType source ? source.castTo(to).getOrNull() : null;
    return cast == null && to instanceof UserType target ? target.castFrom(from).getOrNull() : cast;
  }

  private @Nullable Conversion nullOnFailure(DataType from, DataType to) {
    Conversion conversion = forTry(from, to);
    return conversion == null ? null : orNull(conversion);
  }

  /** Gives NULL where the conversion fails. */
  static Conversion orNull(Conversion conversion) {
    if (!conversion.canFail()) {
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
