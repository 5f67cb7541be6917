package dev.fixpoint.analyzer.expression;

import dev.fixpoint.analyzer.context.Faults;
import dev.fixpoint.analyzer.naming.ResolvedParts;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.AggregateCall;
import dev.fixpoint.expr.AggregateRoutine;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Lambda;
import dev.fixpoint.expr.SortOrder;
import dev.fixpoint.expr.WindowCall;
import dev.fixpoint.expr.WindowFrame;
import dev.fixpoint.expr.WindowOnlyCall;
import dev.fixpoint.unresolved.UnresolvedWindow;
import io.vavr.collection.Array;

/** Puts a function over its window. */
final class WindowResolver {
  private WindowResolver() {}

  static Expression resolve(
      Expression function, UnresolvedWindow over, ExpressionResolver resolver) {
    UnresolvedWindow window = over.reference().isEmpty() ? over : named(over, resolver);
    ResolvedParts parts = resolver.partsForNaming();
    if (parts != null) {
      parts.addWindow(over, window);
    }
    Array<Expression> partitionBy = window.partitionBy().map(key -> partitionKey(key, resolver));
    Array<SortOrder> orderBy =
        window.orderBy().map(key -> resolver.sortOrder(key, resolver.operand(key.key())));
    resolver.clause().requireWindowsAllowed();
    if (Faults.hasFailed(function) || Faults.anyFailed(partitionBy) || Faults.anyFailed(orderBy)) {
      return Faults.failedExpression();
    }
    if (!(function instanceof AggregateCall || function instanceof WindowOnlyCall)) {
      throw new SqlException(
          "UNSUPPORTED_EXPR_FOR_WINDOW", "only an aggregate or a window function takes OVER");
    }
    if (function instanceof WindowOnlyCall call && orderBy.isEmpty()) {
      throw new SqlException(
          "WINDOW_FUNCTION_FRAME_NOT_ORDERED",
          "the window of " + call.routine().name() + " needs an ORDER BY");
    }
    WindowCall call =
        new WindowCall(
            function,
            partitionBy,
            orderBy,
            WindowFrames.resolve(function, window, orderBy, resolver));
    if (function instanceof AggregateCall aggregate
        && aggregate.routine().has(AggregateRoutine.Property.NEEDS_WHOLE_PARTITION)
        && (!orderBy.isEmpty() || !call.frame().equals(WindowFrame.WHOLE_PARTITION))) {
      throw new SqlException(
          "INVALID_WINDOW_SPEC_FOR_AGGREGATION_FUNC",
          "the window of " + aggregate.routine().name() + " takes no ORDER BY and no frame");
    }
    if (Lambda.hasFreeVariable(call)) {
      throw new SqlException(
          "INVALID_LAMBDA_FUNCTION_CALL",
          "a window function cannot read the parameter of a lambda");
    }
    return call;
  }

  private static UnresolvedWindow named(UnresolvedWindow reference, ExpressionResolver resolver) {
    String name = reference.reference().get();
    return resolver
        .selectNames()
        .window(name)
        .getOrElseThrow(
            () ->
                new SqlException(
                    "MISSING_WINDOW_SPECIFICATION",
                    "no WINDOW clause defines `" + name + "`",
                    reference.span()));
  }

  private static Expression partitionKey(Expression written, ExpressionResolver resolver) {
    Expression key = resolver.operand(written);
    return key.type().isOrderable()
        ? key
        : resolver.fail(
            "EXPRESSION_TYPE_IS_NOT_ORDERABLE",
            "rows cannot be partitioned by values of type " + key.type(),
            written);
  }
}
