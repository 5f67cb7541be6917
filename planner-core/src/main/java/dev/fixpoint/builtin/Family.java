package dev.fixpoint.builtin;

import dev.fixpoint.function.SqlFunction;
import io.vavr.collection.Array;

/** The families of built-in functions, the most used first, since they load in this order. */
enum Family {
  PREDICATE,
  ARITHMETIC,
  CONDITIONAL;

  Array<SqlFunction> functions() {
    return switch (this) {
      case PREDICATE -> PredicateFunctions.functions();
      case ARITHMETIC -> ArithmeticFunctions.functions();
      case CONDITIONAL -> ConditionalFunctions.functions();
    };
  }
}
