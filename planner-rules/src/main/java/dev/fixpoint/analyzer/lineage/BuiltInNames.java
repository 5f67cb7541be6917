package dev.fixpoint.analyzer.lineage;

import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.RoutineCall;

/** Tells which built-in function a call is. No setting changes where a function's data flows. */
final class BuiltInNames {
  private BuiltInNames() {}

  /** The empty string for a user's function, of which lineage assumes nothing. */
  static String of(Expression expression) {
    return expression instanceof RoutineCall call && call.id().isBuiltin() ? call.id().name() : "";
  }
}
