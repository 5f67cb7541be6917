package dev.fixpoint.analyzer.relation;

import dev.fixpoint.analyzer.context.AnalysisState;
import dev.fixpoint.analyzer.context.AnalyzerRule;
import dev.fixpoint.analyzer.context.Faults;
import dev.fixpoint.analyzer.expression.Clause;
import dev.fixpoint.analyzer.expression.ExpressionResolver;
import dev.fixpoint.analyzer.scope.QueryScope;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.Parameter;
import dev.fixpoint.plan.Limit;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.ParameterizedLimit;
import dev.fixpoint.type.DataTypes;
import dev.fixpoint.type.TypeKind;
import dev.fixpoint.unresolved.UnresolvedLimit;

/** Computes the counts of LIMIT and OFFSET, which must be constants. */
public final class ResolveLimits extends AnalyzerRule<UnresolvedLimit> {
  private static final Literal ALL = Literal.nullOf(DataTypes.INT);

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
    Expression most = limit.limit().map(written -> count(written, resolver)).getOrElse(ALL);
    Expression skipped =
        limit.offset().map(written -> count(written, resolver)).getOrElse(Literal.of(0));
    if (!(most instanceof Literal first && skipped instanceof Literal second)) {
      return state.expose(
          new ParameterizedLimit(most, skipped, limit.child()), state.namespaceOf(limit.child()));
    }
    long count = first.value() instanceof Integer rows ? rows : Limit.ALL;
    long offset = second.value() instanceof Integer rows ? rows : 0;
    if (count != Limit.ALL && count + offset > Integer.MAX_VALUE) {
      throw new SqlException(
          "SUM_OF_LIMIT_AND_OFFSET_EXCEEDS_MAX_INT",
          "LIMIT and OFFSET add up to more than the largest int");
    }
    return new Limit(count, offset, limit.child());
  }

  /** A literal, which is NULL after a fault, or an expression of parameters without values. */
  private static Expression count(Expression written, ExpressionResolver resolver) {
    Expression value = resolver.resolve(written);
    if (Faults.hasFailed(value)) {
      return ALL;
    }
    Expression withValues =
        value.transformUp(node -> node instanceof Parameter ? Literal.nullOf(node.type()) : node);
    if (withValues.isFoldable() && value.type().is(TypeKind.INT)) {
      if (withValues != value) {
        return value;
      }
      if (value.constantValue() instanceof Integer count && count >= 0) {
        return Literal.of((int) count);
      }
    }
    resolver.fail(
        "INVALID_LIMIT_LIKE_EXPRESSION",
        "a number of rows must be a constant int of at least 0",
        written);
    return ALL;
  }
}
