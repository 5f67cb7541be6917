package dev.fixpoint.analyzer.expression;

import dev.fixpoint.analyzer.context.Faults;
import dev.fixpoint.builtin.Builtins;
import dev.fixpoint.cast.Casts;
import dev.fixpoint.cast.Coercion;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.SortOrder;
import dev.fixpoint.expr.WindowCall;
import dev.fixpoint.expr.WindowFrame;
import dev.fixpoint.expr.WindowOnlyCall;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.IntervalType;
import dev.fixpoint.type.TypeKind;
import dev.fixpoint.type.UnknownType;
import dev.fixpoint.unresolved.UnresolvedWindow;
import dev.fixpoint.unresolved.Written;
import io.vavr.collection.Array;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;

/** Checks a window's frame against its function and its order, and computes the offsets. */
final class WindowFrames {
  private WindowFrames() {}

  static WindowFrame resolve(
      Expression function,
      UnresolvedWindow window,
      Array<SortOrder> orderBy,
      ExpressionResolver resolver) {
    if (window.frame().isEmpty()) {
      return WindowCall.defaultFrame(function, orderBy);
    }
    UnresolvedWindow.Frame written = window.frame().get();
    WindowFrame.Bound start = bound(written.start(), written.unit(), orderBy, resolver);
    WindowFrame.Bound end = bound(written.end(), written.unit(), orderBy, resolver);
    boolean usesZone =
        orderBy.exists(key -> key.type().is(TypeKind.TIMESTAMP))
            && (hasDays(start.offset()) || hasDays(end.offset()));
    WindowFrame frame =
        new WindowFrame(
            written.unit(),
            start,
            end,
            resolver.state().coercion().settings().variant(false, usesZone));
    checkBounds(frame, orderBy);
    if (!(function instanceof WindowOnlyCall call) || call.routine().usesFrame()) {
      return frame;
    }
    // Spark lets a rank, which is never NULL, spell out the frame that it has anyway.
    boolean isOwnFrame =
        call.routine().neverNull()
            && frame.unit() == WindowFrame.Unit.ROWS
            && frame.start().side() == WindowFrame.Side.UNBOUNDED_PRECEDING
            && frame.end().side() == WindowFrame.Side.CURRENT_ROW;
    if (!isOwnFrame) {
      throw mismatch(call.routine().name() + " takes no frame");
    }
    return WindowFrame.WHOLE_PARTITION;
  }

  private static WindowFrame.Bound bound(
      UnresolvedWindow.Bound written,
      WindowFrame.Unit unit,
      Array<SortOrder> orderBy,
      ExpressionResolver resolver) {
    if (written.offset().isEmpty()) {
      return WindowFrame.Bound.of(written.side());
    }
    Expression offset = resolver.operand(written.offset().get());
    if (Faults.hasFailed(offset)) {
      return new WindowFrame.Bound(written.side(), Literal.NULL);
    }
    if (!offset.isFoldable()) {
      throw new SqlException(
          "INVALID_SQL_SYNTAX",
          "the offset of a frame must be a constant",
          Written.spanOf(written.offset().get()));
    }
    Expression typed =
        unit == WindowFrame.Unit.ROWS
            ? rowCount(offset)
            : distance(offset, orderBy, resolver.state().coercion());
    Object value = typed.constantValue();
    if (value == null) {
      throw new SqlException(
          "INVALID_SQL_SYNTAX",
          "the offset of a frame cannot be NULL",
          Written.spanOf(written.offset().get()));
    }
    return new WindowFrame.Bound(written.side(), new Literal(value, typed.type()));
  }

  private static Expression rowCount(Expression offset) {
    if (!offset.type().is(TypeKind.INT)) {
      throw mismatch("the offset of a ROWS frame must be an int, not " + offset.type());
    }
    return offset;
  }

  private static Expression distance(
      Expression offset, Array<SortOrder> orderBy, Coercion coercion) {
    if (orderBy.size() != 1) {
      throw mismatch(
          "a RANGE frame with an offset needs exactly one sort key, not " + orderBy.size());
    }
    DataType key = orderBy.get(0).type();
    DataType type = offset.type();
    if (key instanceof UnknownType) {
      return offset;
    }
    boolean isInterval = type instanceof IntervalType || type.is(TypeKind.CALENDAR_INTERVAL);
    boolean fits =
        switch (key.kind()) {
          case DATE ->
              type.is(TypeKind.INT) || type.is(TypeKind.YEAR_MONTH_INTERVAL) || isWholeDays(type);
          case TIMESTAMP, TIMESTAMP_NTZ -> isInterval;
          case YEAR_MONTH_INTERVAL, DAY_TIME_INTERVAL -> type.is(key.kind());
          default -> key.isNumeric() && !isInterval && Casts.canCast(type, key);
        };
    if (!fits) {
      throw mismatch(
          "a RANGE frame over a key of type " + key + " cannot have an offset of type " + type);
    }
    return key.isNumeric() ? coercion.cast(offset, key) : offset;
  }

  /** Whether an offset is an interval of a day or more, whose length depends on the zone. */
  private static boolean hasDays(Literal offset) {
    return offset.type().is(TypeKind.DAY_TIME_INTERVAL)
        ? offset.value() instanceof Long micros
            && Duration.of(micros, ChronoUnit.MICROS).toDays() != 0
        : offset.type().is(TypeKind.YEAR_MONTH_INTERVAL)
            || offset.type().is(TypeKind.CALENDAR_INTERVAL);
  }

  private static boolean isWholeDays(DataType type) {
    return type instanceof IntervalType interval && interval.end() == IntervalType.Unit.DAY;
  }

  private static void checkBounds(WindowFrame frame, Array<SortOrder> orderBy) {
    WindowFrame.Bound start = frame.start();
    WindowFrame.Bound end = frame.end();
    if (start.side() == WindowFrame.Side.UNBOUNDED_FOLLOWING
        || end.side() == WindowFrame.Side.UNBOUNDED_PRECEDING
        || isReversed(start, end)) {
      throw mismatch("the frame " + frame + " starts after its end");
    }
    boolean isWhole =
        start.side() == WindowFrame.Side.UNBOUNDED_PRECEDING
            && end.side() == WindowFrame.Side.UNBOUNDED_FOLLOWING;
    if (frame.unit() == WindowFrame.Unit.RANGE && orderBy.isEmpty() && !isWhole) {
      throw mismatch("a RANGE frame needs an ORDER BY");
    }
  }

  private static boolean isReversed(WindowFrame.Bound start, WindowFrame.Bound end) {
    if (start.offset().isNull() || end.offset().isNull() || !start.offset().type().isOrderable()) {
      return false;
    }
    if (!start.offset().type().is(end.offset().type().kind())) {
      throw mismatch("the two offsets of a frame must have one type");
    }
    return start.offset().type().compareNullsFirst(signed(start), signed(end)) > 0;
  }

  private static @Nullable Object signed(WindowFrame.Bound bound) {
    return (bound.side() == WindowFrame.Side.PRECEDING
            ? Builtins.call("negative", bound.offset())
            : bound.offset())
        .constantValue();
  }

  private static SqlException mismatch(String message) {
    return new SqlException("DATATYPE_MISMATCH", message);
  }
}
