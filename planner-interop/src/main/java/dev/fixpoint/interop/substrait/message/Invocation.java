package dev.fixpoint.interop.substrait.message;

import dev.fixpoint.type.DataType;
import io.substrait.proto.AggregateFunction;
import io.vavr.collection.Array;
import java.util.function.UnaryOperator;

/** An aggregate or window function with its arguments, and the type that it declares for them. */
public record Invocation(
    Declared function, Array<Value> arguments, DataType type, boolean distinct) {
  public Invocation map(UnaryOperator<Value> rewrite) {
    return new Invocation(function, arguments.map(rewrite), type, distinct);
  }

  boolean nullable() {
    return function.isNullableFor(arguments);
  }

  AggregateFunction.AggregationInvocation quantifier() {
    return distinct
        ? AggregateFunction.AggregationInvocation.AGGREGATION_INVOCATION_DISTINCT
        : AggregateFunction.AggregationInvocation.AGGREGATION_INVOCATION_ALL;
  }
}
