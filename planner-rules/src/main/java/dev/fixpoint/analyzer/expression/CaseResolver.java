package dev.fixpoint.analyzer.expression;

import dev.fixpoint.analyzer.context.AnalysisState;
import dev.fixpoint.analyzer.context.Faults;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.Case;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.plan.Renumbering;
import dev.fixpoint.type.TypeKind;
import dev.fixpoint.unresolved.UnresolvedCase;
import dev.fixpoint.unresolved.Written;
import io.vavr.collection.Array;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Resolves CASE: an operand becomes a comparison in each branch, and the results get one type. */
final class CaseResolver {
  private CaseResolver() {}

  static Expression resolve(UnresolvedCase written, ExpressionResolver resolver) {
    Expression operand = written.operand().map(resolver::operand).getOrNull();
    List<Expression> conditions = new ArrayList<>(written.branchCount());
    List<Expression> results = new ArrayList<>(written.branchCount() + 1);
    for (int i = 0; i < written.branchCount(); i++) {
      conditions.add(condition(written.condition(i), operand, i > 0, resolver));
      results.add(resolver.operand(written.result(i)));
    }
    results.add(
        written.otherwise().isEmpty() ? Literal.NULL : resolver.operand(written.otherwise().get()));
    if (Faults.anyFailed(Array.ofAll(conditions)) || Faults.anyFailed(Array.ofAll(results))) {
      return Faults.failedExpression();
    }
    Array<Expression> unified =
        resolver.state().coercion().unify(Array.ofAll(results), "the results of CASE");
    List<Expression> children = new ArrayList<>(2 * conditions.size() + 1);
    for (int i = 0; i < conditions.size(); i++) {
      children.add(conditions.get(i));
      children.add(unified.get(i));
    }
    children.add(
        written.otherwise().isEmpty() ? Literal.nullOf(unified.last().type()) : unified.last());
    return new Case(Array.ofAll(children));
  }

  private static Expression condition(
      Expression written,
      @Nullable Expression operand,
      boolean operandIsUsed,
      ExpressionResolver resolver) {
    Expression value = resolver.operand(written);
    if (Faults.hasFailed(value) || (operand != null && Faults.hasFailed(operand))) {
      return Faults.failedExpression();
    }
    if (operand == null) {
      Expression condition = ExpressionResolver.asCondition(value);
      return condition.type().is(TypeKind.BOOLEAN)
          ? condition
          : resolver.fail(
              "DATATYPE_MISMATCH",
              "the condition of WHEN must be boolean, not " + value.type(),
              written);
    }
    AnalysisState state = resolver.state();
    Array<Expression> sides =
        Array.of(operandIsUsed ? Renumbering.copy(operand, state.ids()) : operand, value);

    try {
      return ImpliedCalls.bind("=", sides, resolver.scope(), state);
    } catch (SqlException e) {
      state.faults().report(e, Written.spanOf(written), resolver.scope());
      return Faults.failedExpression();
    }
  }
}
