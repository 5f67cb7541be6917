package dev.fixpoint.analyzer.expression;

import dev.fixpoint.analyzer.context.AnalysisState;
import dev.fixpoint.analyzer.context.Faults;
import dev.fixpoint.builtin.Builtins;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Expressions;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.DataTypes;
import dev.fixpoint.type.StructField;
import dev.fixpoint.type.StructType;
import dev.fixpoint.type.TypeKind;
import dev.fixpoint.unresolved.UnresolvedFunction;
import io.vavr.collection.Array;
import java.time.LocalDateTime;

/**
 * What the calls of {@code window}, {@code session_window} and {@code window_time} share. The first
 * two change the rows of their SELECT, so the analyzer resolves them itself.
 */
public final class TimeWindowCalls {
  private static final Literal LOCAL_EPOCH =
      new Literal(LocalDateTime.of(1970, 1, 1, 0, 0), DataTypes.TIMESTAMP_NTZ);

  private TimeWindowCalls() {}

  /**
   * Whether the call is of {@code window} or {@code session_window}, and no function hides those.
   */
  public static boolean isWindow(UnresolvedFunction call, AnalysisState state) {
    return (call.name().equalsIgnoreCase("window")
            || call.name().equalsIgnoreCase("session_window"))
        && call.nameParts().size() == 1
        && state.settings().functions().lookup(call.name()).isEmpty();
  }

  /** The last microsecond of a window. */
  static Expression windowTime(Array<Expression> arguments) {
    if (Faults.anyFailed(arguments)) {
      return Faults.failedExpression();
    }
    if (arguments.size() != 1) {
      throw new SqlException("WRONG_NUM_ARGS", "`window_time` takes 1 argument");
    }
    if (!isWindowType(arguments.head().type())) {
      throw new SqlException(
          "DATATYPE_MISMATCH", "`window_time` takes a window, not " + arguments.head().type());
    }
    Expression end = Expressions.field(arguments.head(), 1);
    return fromMicros(Builtins.call("-", toMicros(end), Literal.of(1L)), end.type());
  }

  /** The time of a row: a timestamp, what can be read as one, or the last moment of a window. */
  public static Expression timeOf(Expression value, AnalysisState state) {
    if (isWindowType(value.type())) {
      return windowTime(Array.of(value));
    }
    if (value.type().is(TypeKind.TIMESTAMP_NTZ)) {
      return value;
    }
    return state
        .coercion()
        .implicitCast(UnknownValues.as(value, DataTypes.TIMESTAMP), DataTypes.TIMESTAMP)
        .getOrElseThrow(
            () ->
                new SqlException(
                    "DATATYPE_MISMATCH", "a time window needs a timestamp, not " + value.type()));
  }

  public static Expression toMicros(Expression time) {
    return time.type().is(TypeKind.TIMESTAMP)
        ? Builtins.call("unix_micros", time)
        : Builtins.call("timestampdiff", Literal.of("MICROSECOND"), LOCAL_EPOCH, time);
  }

  public static Expression fromMicros(Expression micros, DataType type) {
    return type.is(TypeKind.TIMESTAMP)
        ? Builtins.call("timestamp_micros", micros)
        : Builtins.call("timestampadd", Literal.of("MICROSECOND"), micros, LOCAL_EPOCH);
  }

  public static StructType windowType(DataType time) {
    return DataTypes.struct(new StructField("start", time), new StructField("end", time));
  }

  private static boolean isWindowType(DataType type) {
    return type.equals(windowType(DataTypes.TIMESTAMP))
        || type.equals(windowType(DataTypes.TIMESTAMP_NTZ));
  }
}
