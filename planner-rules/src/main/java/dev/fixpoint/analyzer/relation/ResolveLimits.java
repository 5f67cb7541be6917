package dev.fixpoint.analyzer.relation;

import dev.fixpoint.analyzer.context.AnalysisState;
import dev.fixpoint.analyzer.context.AnalyzerRule;
import dev.fixpoint.analyzer.context.Faults;
import dev.fixpoint.analyzer.expression.Clause;
import dev.fixpoint.analyzer.expression.ExpressionResolver;
import dev.fixpoint.analyzer.scope.QueryScope;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Parameter;
import dev.fixpoint.plan.Limit;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.type.TypeKind;
import dev.fixpoint.unresolved.UnresolvedLimit;

/** Computes the counts of LIMIT and OFFSET, which must be constants. */
public final class ResolveLimits extends AnalyzerRule<UnresolvedLimit> {
  public ResolveLimits() {
    super(UnresolvedLimit.class);
  }

  @Override
  protected LogicalPlan apply(UnresolvedLimit limit, QueryScope scope, AnalysisState state) {
    if (limit.limit().isEmpty() && limit.offset().isEmpty()) {
      return limit.child();
    }
    ExpressionResolver resolver =
        new ExpressionResolver(
            state, scope.withRow(state.namespaceOf(limit.child())), Clause.LIMIT);
    long count =
        limit.limit().isEmpty() ? Limit.ALL : count(limit.limit().get(), Limit.ALL, resolver);
    long offset = limit.offset().isEmpty() ? 0 : count(limit.offset().get(), 0, resolver);
    if (count != Limit.ALL && count + offset > Integer.MAX_VALUE) {
      throw new SqlException(
          "SUM_OF_LIMIT_AND_OFFSET_EXCEEDS_MAX_INT",
          "LIMIT and OFFSET add up to more than the largest int");
    }
    return new Limit(count, offset, limit.child());
  }

  /** The count, or the neutral one if it has a fault or is a parameter that has no value yet. */
  private static long count(Expression written, long neutral, ExpressionResolver resolver) {
    Expression value = resolver.resolve(written);
    if (Faults.hasFailed(value) || value instanceof Parameter) {
      return neutral;
    }
    if (value.isFoldable()
        && value.type().is(TypeKind.INT)
        && value.constantValue() instanceof Integer count
        && count >= 0) {
      return count;
    }
    resolver.fail(
        "INVALID_LIMIT_LIKE_EXPRESSION",
        "a number of rows must be a constant int of at least 0",
        written);
    return neutral;
  }
}
