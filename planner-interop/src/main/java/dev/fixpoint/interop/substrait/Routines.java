package dev.fixpoint.interop.substrait;

import dev.fixpoint.expr.RoutineId;
import dev.fixpoint.interop.substrait.message.Declared;
import dev.fixpoint.interop.substrait.message.TypeMessages;
import dev.fixpoint.name.NameIndex;
import io.vavr.collection.HashMap;
import io.vavr.collection.Map;
import io.vavr.control.Option;

/** The functions that the caller has declared as those of an extension. */
record Routines(Map<String, Declared> declared) {
  static final Routines NONE = new Routines(HashMap.empty());

  Routines with(String name, Declared function) {
    return new Routines(declared.put(NameIndex.fold(name), function));
  }

  /** Nothing for a built-in function. It fails for an engine's own that has no declaration. */
  Option<Declared> declarationOf(RoutineId routine) {
    if (routine.isVariant()) {
      throw TypeMessages.lacking("the function `" + routine + "`, which depends on a setting,");
    }
    Option<Declared> declaration = declared.get(NameIndex.fold(routine.name()));
    if (declaration.isEmpty() && !routine.isBuiltin()) {
      throw TypeMessages.lacking("the engine's own function `" + routine.name() + "`");
    }
    return declaration;
  }
}
