package dev.fixpoint.cast;

import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.Cast;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.support.Conversion;
import dev.fixpoint.settings.Settings;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.TypeKind;
import io.vavr.collection.Array;
import io.vavr.control.Option;

/**
 * Builds casts: in ANSI mode and in UTC, unless settings are given. CHAR and VARCHAR as a target
 * mean STRING.
 */
public final class Casts {
  private Casts() {}

  /** {@code CAST(value AS type)}; DATATYPE_MISMATCH if the types do not convert. */
  public static Expression cast(Expression value, DataType type) {
    return of(value, type, Cast.Mode.EXPLICIT, Settings.DEFAULT);
  }

  /** {@code TRY_CAST(value AS type)}; DATATYPE_MISMATCH if the types do not convert. */
  public static Expression tryCast(Expression value, DataType type) {
    return of(value, type, Cast.Mode.TRY, Settings.DEFAULT);
  }

  /** A cast that the query does not spell out; the value itself if it has the type already. */
  public static Expression implicit(Expression value, DataType type) {
    return of(value, type, Cast.Mode.IMPLICIT, Settings.DEFAULT);
  }

  public static boolean canCast(DataType from, DataType to) {
    return conversion(from, to).isDefined() || ClockCasts.isTimeToTimestamp(from, to);
  }

  /** How values of one type become those of another, if they do without regard to the clock. */
  @SuppressWarnings("exports")
  public static Option<Conversion> conversion(DataType from, DataType to) {
    return Option.of(Conversions.DEFAULT.between(from.inQueries(), to.inQueries()));
  }

  /** A value that is not NULL, as {@code CAST(value AS STRING)} gives it. */
  public static String text(Object value, DataType type) {
    return ValueText.DEFAULT.of(value, type);
  }

  /** A value that is not NULL, as {@code CAST(value AS STRING)} gives it under these settings. */
  public static String text(Object value, DataType type, Settings settings) {
    return new ValueText(settings).of(value, type);
  }

  /** A cast of any kind under these settings; DATATYPE_MISMATCH if the types do not convert. */
  public static Expression of(Expression value, DataType type, Cast.Mode mode, Settings settings) {
    DataType from = value.type();
    if (mode == Cast.Mode.IMPLICIT && from.equals(type)) {
      return value;
    }
    DataType to = type.inQueries();
    Expression timed = ClockCasts.cast(value, to, settings);
    if (timed != null) {
      return timed;
    }
    Settings variant =
        settings == Settings.DEFAULT
            ? settings
            : settings.variant(
                mode != Cast.Mode.TRY && LenientConversions.differ(from, to),
                dependsOnZone(from, to));
    Conversions conversions = new Conversions(variant);
    Conversion conversion =
        mode == Cast.Mode.TRY ? conversions.forTry(from, to) : conversions.between(from, to);
    if (conversion == null) {
      throw new SqlException("DATATYPE_MISMATCH", "cannot cast " + from + " to " + to);
    }
    return new Cast(value, to, mode, conversion, variant);
  }

  static boolean dependsOnZone(DataType from, DataType to) {
    return !CommonTypes.haveSameShape(from, to)
        && ((from.contains(TypeKind.VARIANT)
                && (readsClocks(to) || to.contains(TypeKind.TIMESTAMP)))
            || (from.contains(TypeKind.TIMESTAMP) && readsClocks(to))
            || (to.contains(TypeKind.TIMESTAMP) && readsClocks(from)));
  }

  private static boolean readsClocks(DataType type) {
    return Array.of(TypeKind.STRING, TypeKind.DATE, TypeKind.TIME, TypeKind.TIMESTAMP_NTZ)
        .exists(type::contains);
  }
}
