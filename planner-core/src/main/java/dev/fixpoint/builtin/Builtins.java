package dev.fixpoint.builtin;

import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.function.CallContext;
import dev.fixpoint.function.CallSite;
import dev.fixpoint.function.FunctionTable;
import dev.fixpoint.function.SqlFunction;
import dev.fixpoint.settings.Settings;
import io.vavr.collection.Array;
import io.vavr.control.Option;

/** The built-in functions and operators. */
public final class Builtins {
  private static final FunctionTable TABLE = new BuiltinTable();

  private Builtins() {}

  public static FunctionTable table() {
    return TABLE;
  }

  /** Binds a built-in to resolved arguments, with the usual coercion: {@code call("+", a, b)}. */
  public static Expression call(String name, Expression... arguments) {
    return call(Settings.DEFAULT, name, arguments);
  }

  /** The same, as the analyzer binds it under some settings. */
  public static Expression call(Settings settings, String name, Expression... arguments) {
    Option<SqlFunction> function = TABLE.lookup(name);
    if (function.isEmpty()) {
      throw new SqlException("UNRESOLVED_ROUTINE", "no built-in function `" + name + "`");
    }
    return function.get().bind(CallSite.of(name, Array.of(arguments), CallContext.under(settings)));
  }
}
