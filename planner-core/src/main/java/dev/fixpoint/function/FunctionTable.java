package dev.fixpoint.function;

import io.vavr.collection.Array;
import io.vavr.control.Option;

/** Functions by name. */
public interface FunctionTable {
  /** The function with a name or alias, whatever its case. */
  Option<SqlFunction> lookup(String name);

  /** Every function, once, sorted by name. */
  Array<SqlFunction> functions();

  /** A table of these functions. Of two with one name, the later wins. */
  static FunctionTable of(Iterable<? extends SqlFunction> functions) {
    return new ListedFunctions(functions);
  }

  /** This table, and another for the names that this one lacks. */
  default FunctionTable orElse(FunctionTable fallback) {
    return new ChainedFunctions(this, fallback);
  }

  /** Every name and alias, sorted. */
  default Array<String> names() {
    return functions()
        .flatMap(function -> function.aliases().prepend(function.name()))
        .distinct()
        .sorted();
  }
}
