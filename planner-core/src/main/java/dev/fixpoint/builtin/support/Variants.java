package dev.fixpoint.builtin.support;

import dev.fixpoint.expr.Call;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.NullBehavior;
import dev.fixpoint.expr.Routine;
import dev.fixpoint.expr.RoutineId;
import dev.fixpoint.function.CallSite;
import dev.fixpoint.function.Evaluator;
import dev.fixpoint.function.ScalarFunction;
import dev.fixpoint.settings.Settings;
import dev.fixpoint.settings.Switch;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.DataTypes;
import dev.fixpoint.type.TypeKind;
import io.vavr.collection.Array;

/** Which settings a built-in depends on, and what it does with ANSI mode off. */
public final class Variants {
  private Variants() {}

  public static Settings byAnsi(CallSite call) {
    return call.settings().variant(true, false);
  }

  public static Settings byZone(CallSite call) {
    return call.settings().variant(false, true);
  }

  /** For a function that needs the zone only to read a timestamp among its arguments. */
  public static Settings byZoneOfTimestamps(CallSite call) {
    return call.settings().variant(false, hasTimestamp(call.arguments()));
  }

  /** What a function like {@code to_timestamp}, whose name leaves the zone open, gives. */
  public static DataType timestampType(CallSite call, DataType declared) {
    return followsTimestampType(call) ? DataTypes.TIMESTAMP_NTZ : declared;
  }

  public static Settings withTimestampType(Settings variant, CallSite call) {
    return followsTimestampType(call) ? variant.with(Switch.TIMESTAMPS_WITHOUT_ZONE) : variant;
  }

  private static boolean followsTimestampType(CallSite call) {
    return call.settings().has(Switch.TIMESTAMPS_WITHOUT_ZONE)
        && call.name().endsWith("_timestamp");
  }

  public static boolean hasTimestamp(Array<Expression> values) {
    return values.exists(value -> value.type().contains(TypeKind.TIMESTAMP));
  }

  /** Whether operands are brought to one type in the same way under all settings. */
  public static boolean arePlainNumbers(Array<Expression> values) {
    return values.forAll(value -> value.type().isNumeric() && !value.type().is(TypeKind.FLOAT));
  }

  /**
   * The variant of a routine that may fail. If it is a lenient one, it gives NULL instead of errors
   * of the classes that are named.
   */
  public static Routine routine(
      String name, Settings variant, NullBehavior nulls, Evaluator body, String... errorClasses) {
    RoutineId id = RoutineId.builtin(name).under(variant);
    if (variant.isAnsi() || errorClasses.length == 0) {
      return Evaluator.routine(id, nulls, body);
    }
    return Evaluator.routine(
        id,
        nulls.propagatesNull() ? NullBehavior.PROPAGATES : NullBehavior.UNKNOWN,
        Declarations.nullInsteadOf(body, errorClasses));
  }

  /**
   * Binds a function that is NULL for a NULL argument and that, with ANSI mode off, gives NULL
   * instead of these errors.
   */
  public static ScalarFunction.Binder nullUnlessAnsi(
      DataType type, Evaluator body, String... errorClasses) {
    return call ->
        new Call(
            routine(call.name(), byAnsi(call), NullBehavior.IFF_NULL_ARGUMENT, body, errorClasses),
            call.arguments(),
            type);
  }
}
