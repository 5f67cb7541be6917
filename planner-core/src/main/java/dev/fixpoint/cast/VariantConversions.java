package dev.fixpoint.cast;

import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.support.Conversion;
import dev.fixpoint.settings.Settings;
import dev.fixpoint.type.ArrayType;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.DataTypes;
import dev.fixpoint.type.MapType;
import dev.fixpoint.type.MapValue;
import dev.fixpoint.type.StructField;
import dev.fixpoint.type.StructType;
import dev.fixpoint.type.TypeKind;
import dev.fixpoint.type.Variant;
import dev.fixpoint.value.variant.VariantJson;
import dev.fixpoint.value.variant.VariantValues;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Casts to and from variant. A variant converts as the value that it holds would in ANSI mode, and
 * its null becomes NULL. Each method gives null for types that do not convert.
 */
final class VariantConversions {
  private final Conversions scalars;
  private final ZoneId zone;
  private final boolean nullOnFailure;

  private VariantConversions(Settings settings, boolean nullOnFailure) {
    this.scalars = new Conversions(settings.variant(false, true));
    this.zone = settings.zone();
    this.nullOnFailure = nullOnFailure;
  }

  static @Nullable Conversion toVariant(DataType from) {
    return VariantValues.canHold(from, false)
        ? new Conversion(value -> VariantValues.of(value, from), from.depth() > 0, false)
        : null;
  }

  /** TRY_CAST makes NULL of just the element or field that fails. */
  static @Nullable Conversion fromVariant(DataType to, Settings settings, boolean isTry) {
    VariantConversions conversions = new VariantConversions(settings, isTry);
    return VariantValues.canHold(to, true)
        ? new Conversion(
            value -> conversions.convert((Variant) value, to),
            !isTry && !to.is(TypeKind.STRING),
            false)
        : null;
  }

  static String text(Variant variant, Settings settings) {
    return String.valueOf(
        new VariantConversions(settings, true).convert(variant, DataTypes.STRING));
  }

  private @Nullable Object convert(@Nullable Variant variant, DataType to) {
    if (variant == null || to.is(TypeKind.VARIANT)) {
      return variant;
    }
    Object scalar = variant.scalar();
    if (scalar != null) {
      return scalar(scalar, variant, to);
    }
    if (variant.isNull()) {
      return null;
    } else if (to.is(TypeKind.STRING)) {
      return VariantJson.toJson(variant, zone).compact();
    } else if (variant.isArray() && to instanceof ArrayType array) {
      return convertAll(variant.elements(), array.element());
    } else if (variant.isObject() && to instanceof MapType map) {
      return new MapValue(
          new ArrayList<>(variant.fields().keySet()),
          convertAll(variant.fields().values(), map.valueType()));
    } else if (variant.isObject() && to instanceof StructType struct) {
      List<@Nullable Object> values = new ArrayList<>();
      for (StructField field : struct.fields()) {
        values.add(convert(variant.fields().get(field.name()), field.type()));
      }
      return values;
    }
    return failure(variant, to);
  }

  private List<@Nullable Object> convertAll(Iterable<Variant> variants, DataType to) {
    List<@Nullable Object> values = new ArrayList<>();
    for (Variant variant : variants) {
      values.add(convert(variant, to));
    }
    return values;
  }

  private @Nullable Object scalar(Object value, Variant variant, DataType to) {
    Conversion conversion = scalars.between(variant.type(), to);
    Object result =
        conversion == null ? null : Conversions.orNull(conversion).converter().convert(value);
    // A cast of a number to a timestamp stops at the end of the range, where this one fails.
    boolean overflows =
        result instanceof Instant
            && value instanceof Number seconds
            && Math.abs(seconds.doubleValue()) > Long.MAX_VALUE / 1e6;
    return result == null || overflows ? failure(variant, to) : result;
  }

  private @Nullable Object failure(Variant variant, DataType to) {
    if (nullOnFailure) {
      return null;
    }
    throw new SqlException(
        "INVALID_VARIANT_CAST",
        "the variant "
            + VariantJson.toJson(variant, zone).compact()
            + " is no "
            + to
            + "; try_cast gives NULL instead");
  }
}
