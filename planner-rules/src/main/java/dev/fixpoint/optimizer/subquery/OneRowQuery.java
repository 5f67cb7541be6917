package dev.fixpoint.optimizer.subquery;

import dev.fixpoint.expr.Alias;
import dev.fixpoint.expr.And;
import dev.fixpoint.expr.ColumnIds;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.plan.Advice;
import dev.fixpoint.plan.Aggregate;
import dev.fixpoint.plan.Filter;
import dev.fixpoint.plan.Limit;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Project;
import dev.fixpoint.plan.Sort;
import dev.fixpoint.plan.SubqueryAlias;
import dev.fixpoint.plan.Substitution;
import dev.fixpoint.plan.UnaryPlan;
import dev.fixpoint.plan.Values;
import io.vavr.collection.Array;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A query that computes at most one row from a global aggregate or from nothing, as expressions
 * that the outer query can evaluate itself.
 *
 * @param source the aggregate to left join with, if there is one
 * @param present whether the row is there
 * @param values its columns, which must be evaluated only if it is
 */
record OneRowQuery(@Nullable LogicalPlan source, Expression present, Array<Expression> values) {
  /** How much an expression may grow when the aliases below it are inlined. */
  private static final int MAX_GROWTH = 200;

  /** Null if the plan is not of this shape. */
  static @Nullable OneRowQuery of(LogicalPlan plan, ColumnIds ids) {
    if (plan instanceof Aggregate aggregate) {
      return aggregate.isGlobal() ? over(aggregate, ids) : null;
    }
    if (!plan.expressions().forAll(Plans::isCopyable)) {
      return null;
    }
    if (plan instanceof Values values) {
      return values.rowCount() == 1 ? new OneRowQuery(null, Literal.TRUE, values.row(0)) : null;
    }
    if (plan instanceof Project || plan instanceof Filter) {
      OneRowQuery below = of(((UnaryPlan) plan).child(), ids);
      return below == null ? null : below.through((UnaryPlan) plan);
    }
    boolean changesNothing =
        plan instanceof SubqueryAlias
            || plan instanceof Advice
            || plan instanceof Sort
            || (plan instanceof Limit limit && limit.offset() == 0 && limit.count() > 0);
    return changesNothing ? of(((UnaryPlan) plan).child(), ids) : null;
  }

  private static OneRowQuery over(Aggregate global, ColumnIds ids) {
    if (global.outerReferences().isEmpty()) {
      return new OneRowQuery(global, Literal.TRUE, Array.narrow(global.output()));
    }
    PaddedAggregate padded = PaddedAggregate.of(global, ids);
    return new OneRowQuery(padded.grouped(), Literal.TRUE, padded.values());
  }

  private @Nullable OneRowQuery through(UnaryPlan node) {
    Substitution inlining = Substitution.of(node.child().output(), values);
    List<Expression> results = new ArrayList<>();
    for (Expression own : node.expressions()) {
      Expression result = inlining.apply(own instanceof Alias alias ? alias.expression() : own);
      if (result.size() > own.size() + MAX_GROWTH) {
        return null;
      }
      results.add(result);
    }
    return node instanceof Filter
        ? new OneRowQuery(source, presentAnd(results.get(0)), values)
        : new OneRowQuery(source, present, Array.ofAll(results));
  }

  /** A filter stops at a conjunct that is NULL, where an AND in an expression goes on. */
  private Expression presentAnd(Expression condition) {
    Array<Expression> conjuncts = And.conjuncts(condition);
    return conjuncts.drop(1).exists(Expression::canFail)
        ? conjuncts.foldLeft(present, Plans::onlyIf)
        : Plans.onlyIf(present, condition);
  }
}
