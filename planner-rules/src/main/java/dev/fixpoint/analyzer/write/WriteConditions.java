package dev.fixpoint.analyzer.write;

import dev.fixpoint.analyzer.context.AnalysisState;
import dev.fixpoint.analyzer.expression.Clause;
import dev.fixpoint.analyzer.expression.ExpressionResolver;
import dev.fixpoint.analyzer.scope.QueryScope;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Literal;
import io.vavr.control.Option;

/** Resolves the conditions that choose the rows of a write. */
final class WriteConditions {
  private WriteConditions() {}

  /** The literal TRUE if there is none. As in Spark, a condition must be deterministic. */
  static Expression resolve(
      Option<Expression> written, Clause clause, QueryScope scope, AnalysisState state) {
    if (written.isEmpty()) {
      return Literal.TRUE;
    }
    ExpressionResolver resolver = new ExpressionResolver(state, scope, clause);
    Expression condition = resolver.resolveCondition(written.get(), "DATATYPE_MISMATCH");
    return condition.isDeterministic()
        ? condition
        : resolver.fail(
            "INVALID_NON_DETERMINISTIC_EXPRESSIONS",
            "the condition of a write must be deterministic",
            written.get());
  }
}
