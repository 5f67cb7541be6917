package dev.fixpoint.testkit.generate;

import dev.fixpoint.expr.AggregateCall;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.function.SqlFunction;
import dev.fixpoint.type.DataType;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.HashMap;
import java.util.Map;

/**
 * The shapes of some functions' calls. A function is drawn first, so one with many is no likelier.
 */
final class CallShapes {
  static final CallShapes NONE = new CallShapes(Array.empty());

  private final Array<CallShape> all;
  private final Array<Array<CallShape>> scalars;
  private final Array<Array<CallShape>> aggregates;
  private final Map<Object, Array<Array<CallShape>>> byResult = new HashMap<>();

  CallShapes(Array<CallShape> all) {
    this.all = all;
    this.scalars =
        byFunction(all.filter(shape -> !shape.isAggregate() && shape.result().isOrderable()));
    this.aggregates =
        byFunction(all.filter(shape -> shape.isAggregate() && shape.result().isOrderable()));
    all.reject(CallShape::isAggregate)
        .groupBy(shape -> ShapeFinder.family(shape.result()))
        .forEach((family, shapes) -> byResult.put(family, byFunction(shapes)));
  }

  static CallShapes of(Array<SqlFunction> functions, Vocabulary vocabulary) {
    return new CallShapes(
        functions.flatMap(function -> ShapeFinder.shapesOf(function, vocabulary)));
  }

  Array<CallShape> all() {
    return all;
  }

  boolean gives(DataType type) {
    return byResult.containsKey(ShapeFinder.family(type));
  }

  /** A call whose result has the type, or is another decimal. */
  Option<Expression> call(ExpressionDraw terms, DataType type) {
    return draw(terms, byResult.getOrDefault(ShapeFinder.family(type), Array.empty()));
  }

  /** A call whose result can be compared. */
  Option<Expression> anyCall(ExpressionDraw terms) {
    return draw(terms, scalars).filter(call -> call.type().isOrderable());
  }

  Option<Expression> aggregate(ExpressionDraw terms) {
    return draw(terms, aggregates).filter(AggregateCall.class::isInstance);
  }

  private static Option<Expression> draw(ExpressionDraw terms, Array<Array<CallShape>> functions) {
    if (functions.isEmpty()) {
      return Option.none();
    }
    Array<CallShape> shapes = terms.pick(functions);
    return terms
        .weighted(shapes, shape -> terms.hasColumnLike(shape.parameters().head().type()) ? 100 : 1)
        .make(terms);
  }

  private static Array<Array<CallShape>> byFunction(Array<CallShape> shapes) {
    return shapes.groupBy(shape -> shape.function().name()).values().toArray();
  }
}
