package dev.fixpoint.interop.substrait.function;

import dev.fixpoint.interop.substrait.message.Declared;
import dev.fixpoint.interop.substrait.message.Invocation;
import dev.fixpoint.interop.substrait.message.Value;
import dev.fixpoint.type.DataType;
import io.vavr.collection.Array;
import java.util.function.UnaryOperator;

/** An aggregate or window function of the standard, and how its result becomes Spark's. */
public record Reduction(Invocation invocation, UnaryOperator<Value> finish) {
  /** One whose result only needs Spark's type. */
  static Reduction of(
      Declared function,
      Array<Value> arguments,
      DataType declared,
      DataType wanted,
      boolean distinct) {
    return new Reduction(
        new Invocation(function, arguments, declared, distinct), result -> result.as(wanted));
  }
}
