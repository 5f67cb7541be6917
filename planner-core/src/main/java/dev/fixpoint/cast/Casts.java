package dev.fixpoint.cast;

import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.Cast;
import dev.fixpoint.expr.Conversion;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.type.DataType;
import io.vavr.control.Option;

/** Builds casts with ANSI semantics. CHAR and VARCHAR as a target mean STRING. */
public final class Casts {
  private Casts() {}

  /** {@code CAST(value AS type)}; DATATYPE_MISMATCH if the types do not convert. */
  public static Expression cast(Expression value, DataType type) {
    return build(value, type.inQueries(), Cast.Mode.EXPLICIT);
  }

  /** {@code TRY_CAST(value AS type)}; DATATYPE_MISMATCH if the types do not convert. */
  public static Expression tryCast(Expression value, DataType type) {
    return build(value, type.inQueries(), Cast.Mode.TRY);
  }

  /** A cast that the query does not spell out; the value itself if it has the type already. */
  public static Expression implicit(Expression value, DataType type) {
    return value.type().equals(type) ? value : build(value, type.inQueries(), Cast.Mode.IMPLICIT);
  }

  public static boolean canCast(DataType from, DataType to) {
    return conversion(from, to).isDefined() || ClockCasts.isTimeToTimestamp(from, to);
  }

  /** How values of one type become those of another, if they do without regard to the clock. */
  public static Option<Conversion> conversion(DataType from, DataType to) {
    return Option.of(Conversions.between(from.inQueries(), to.inQueries()));
  }

  /** A value that is not NULL, as {@code CAST(value AS STRING)} gives it. */
  public static String text(Object value, DataType type) {
    return ValueText.of(value, type);
  }

  private static Expression build(Expression value, DataType to, Cast.Mode mode) {
    Expression timed = ClockCasts.cast(value, to);
    if (timed != null) {
      return timed;
    }
    DataType from = value.type();
    Conversion conversion =
        mode == Cast.Mode.TRY ? Conversions.lenient(from, to) : Conversions.between(from, to);
    if (conversion == null) {
      throw new SqlException("DATATYPE_MISMATCH", "cannot cast " + from + " to " + to);
    }
    return new Cast(value, to, mode, conversion);
  }
}
