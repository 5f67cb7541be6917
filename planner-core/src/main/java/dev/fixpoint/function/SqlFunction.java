package dev.fixpoint.function;

import dev.fixpoint.expr.Expression;
import io.vavr.collection.Array;

/** A function as a query names it. Most are declared with {@link ScalarFunction}. */
public interface SqlFunction {
  /** In lower case. */
  String name();

  /** Its other names, in lower case. */
  default Array<String> aliases() {
    return Array.empty();
  }

  /**
   * This declaration as one of Fixpoint's own, whose calls rules and writers take for the built-in
   * of its name. An engine has no use for it. A declaration that is made from the result is the
   * engine's again.
   */
  default SqlFunction asBuiltin() {
    return this;
  }

  /** The ways to call it, for people to read: {@code round(numeric[, int])}. */
  Array<String> signatures();

  /** Checks a call, casts its arguments, and gives the resolved expression that it stands for. */
  Expression bind(CallSite call);
}
