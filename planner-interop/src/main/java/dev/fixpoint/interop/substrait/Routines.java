package dev.fixpoint.interop.substrait;

import dev.fixpoint.builtin.Builtins;
import dev.fixpoint.function.FunctionTable;
import dev.fixpoint.interop.substrait.message.Declared;
import dev.fixpoint.interop.substrait.message.Types;
import dev.fixpoint.name.NameIndex;
import io.vavr.collection.HashMap;
import io.vavr.collection.Map;
import io.vavr.control.Option;

/** Tells the functions that the caller has declared from the built-in ones. */
record Routines(FunctionTable known, Map<String, Declared> declared) {
  static Routines of(FunctionTable known) {
    return new Routines(known, HashMap.empty());
  }

  Routines with(String name, Declared function) {
    return new Routines(known, declared.put(NameIndex.fold(name), function));
  }

  /** Nothing for a built-in function. It fails for an engine's own that has no declaration. */
  Option<Declared> declarationOf(String name) {
    Option<Declared> declaration = declared.get(NameIndex.fold(name));
    if (declaration.isEmpty() && isEnginesOwn(name)) {
      throw Types.lacking("the engine's own function `" + name + "`");
    }
    return declaration;
  }

  private boolean isEnginesOwn(String name) {
    return known != Builtins.table() && !known.lookup(name).equals(Builtins.table().lookup(name));
  }
}
