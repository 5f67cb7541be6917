package dev.fixpoint.expr;

import dev.fixpoint.settings.Settings;

/**
 * The rows of its partition that a window function sees from the current row.
 *
 * @param settings the zone, if days or months are added to a timestamp; otherwise the defaults
 */
public record WindowFrame(Unit unit, Bound start, Bound end, Settings settings) {
  /** The default where the window has no ORDER BY, and for functions that use no frame. */
  public static final WindowFrame WHOLE_PARTITION =
      new WindowFrame(
          Unit.ROWS, Bound.of(Side.UNBOUNDED_PRECEDING), Bound.of(Side.UNBOUNDED_FOLLOWING));

  /** The default where the window has an ORDER BY. */
  public static final WindowFrame THROUGH_PEERS =
      new WindowFrame(Unit.RANGE, Bound.of(Side.UNBOUNDED_PRECEDING), Bound.of(Side.CURRENT_ROW));

  public WindowFrame(Unit unit, Bound start, Bound end) {
    this(unit, start, end, Settings.DEFAULT);
  }

  /** What an offset counts: rows, or the distance in the window's only sort key. */
  public enum Unit {
    ROWS,
    RANGE
  }

  /** Where a bound lies, in the order of the rows. */
  public enum Side {
    UNBOUNDED_PRECEDING,
    PRECEDING,
    CURRENT_ROW,
    FOLLOWING,
    UNBOUNDED_FOLLOWING
  }

  /**
   * One end of a frame.
   *
   * @param offset for PRECEDING and FOLLOWING: an int for ROWS; for RANGE a value of the sort key's
   *     type, or an interval or a number of days that can be added to it. Otherwise NULL.
   */
  public record Bound(Side side, Literal offset) {
    public static Bound of(Side side) {
      return new Bound(side, Literal.NULL);
    }

    @Override
    public String toString() {
      return (offset.isNull() ? "" : offset + " ") + side.name().replace('_', ' ');
    }
  }

  /** Whether an offset is added to the sort key, which can leave the range of its type. */
  boolean canOverflow() {
    return unit == Unit.RANGE && !(start.offset().isNull() && end.offset().isNull());
  }

  @Override
  public String toString() {
    return unit + RoutineId.variantText(settings) + " BETWEEN " + start + " AND " + end;
  }
}
