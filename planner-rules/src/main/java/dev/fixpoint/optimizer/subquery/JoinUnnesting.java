package dev.fixpoint.optimizer.subquery;

import dev.fixpoint.expr.Alias;
import dev.fixpoint.expr.And;
import dev.fixpoint.expr.ColumnIds;
import dev.fixpoint.expr.ColumnSet;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Expressions;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.optimizer.order.RowNumbers;
import dev.fixpoint.plan.CteRef;
import dev.fixpoint.plan.Filter;
import dev.fixpoint.plan.Join;
import dev.fixpoint.plan.JoinPlan;
import dev.fixpoint.plan.JoinType;
import dev.fixpoint.plan.LateralJoin;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Project;
import dev.fixpoint.plan.Subquery;
import dev.fixpoint.plan.Substitution;
import dev.fixpoint.rule.RuleContext;
import dev.fixpoint.tree.Trait;
import io.vavr.collection.Array;
import org.jspecify.annotations.Nullable;

/** Takes the subqueries out of a join's condition. The result may have more columns. */
final class JoinUnnesting {
  private final Unnesting unnesting;
  private final RuleContext context;

  JoinUnnesting(Unnesting unnesting, RuleContext context) {
    this.unnesting = unnesting;
    this.context = context;
  }

  LogicalPlan of(JoinPlan original) {
    if (original.type() == JoinType.INNER) {
      LogicalPlan pairs = original.withExpressions(Array.of(Literal.TRUE));
      LogicalPlan filtered = filtered(original.condition(), independent(pairs));
      return filtered == null ? original : filtered;
    }
    JoinPlan join = original instanceof Join plain ? onSide(onSide(plain, 0), 1) : original;
    if (!join.expressions().exists(unnesting::holdsCandidate)) {
      return join;
    }
    LogicalPlan result =
        switch (join.type()) {
          case FULL -> ofFull(join);
          case RIGHT ->
              ofLateral(new Join(JoinType.LEFT, join.right(), join.left(), join.condition()));
          default -> ofLateral(join);
        };
    return result == null ? join : result;
  }

  /** Computes on one side the subqueries that need nothing from the other. */
  private Join onSide(Join join, int side) {
    ColumnSet other = join.children().get(1 - side).outputSet();
    SubqueryJoins joins =
        new SubqueryJoins(OrderedRows.unordered(join.children().get(side)), context);
    Hoisting hoisting = unnesting.hoistingInto(joins);
    Array<Expression> conjuncts =
        join.conjuncts()
            .map(
                conjunct ->
                    canMove(conjunct, other) && !context.isStrict()
                        ? hoisting.condition(conjunct)
                        : conjunct.transformUp(
                            Trait.SUBQUERY,
                            node ->
                                node instanceof Subquery subquery
                                        && canMove(subquery, other)
                                        && neverFails(subquery)
                                    ? hoisting.value(subquery)
                                    : node));
    if (!joins.hasJoined()) {
      return join;
    }
    return ((Join) join.withChildren(join.children().update(side, joins.plan())))
        .withCondition(And.of(conjuncts));
  }

  private static boolean canMove(Expression expression, ColumnSet otherSide) {
    return expression.isDeterministic() && !expression.references().intersects(otherSide);
  }

  private boolean neverFails(Subquery subquery) {
    return subquery.kind() == Subquery.Kind.SCALAR
        ? !subquery.plan().canFail() && context.facts().maxRows(subquery.plan()) <= 1
        : !subquery.canFail();
  }

  /**
   * The matches of a left row are the right rows that pass the condition as a correlated filter.
   */
  private @Nullable LogicalPlan ofLateral(JoinPlan join) {
    if (join instanceof Join plain && !plain.condition().isDeterministic()) {
      return ofPairs(plain);
    }
    LogicalPlan matches = new Filter(join.condition(), join.right());
    LogicalPlan unnested = unnesting.of(matches);
    if (join.type() == JoinType.MARK) {
      Alias test = context.ids().alias(join.markTest(), "test");
      LogicalPlan tests = unnesting.of(new Project(Array.of(test), unnested));
      return tests.children().get(0) == matches
          ? null
          : DependentJoins.unnest(
              LateralJoin.mark(join.left(), tests, Literal.TRUE, test.column(), join.markColumn()),
              context);
    }
    return unnested == matches
        ? null
        : DependentJoins.unnest(
            new LateralJoin(join.type(), join.left(), unnested, Literal.TRUE), context);
  }

  /** A nondeterministic condition must meet each pair, also where it reads only the right row. */
  private LogicalPlan ofPairs(Join join) {
    ColumnIds ids = context.ids();
    SharedPlan left = SharedPlan.of(RowNumbers.identifying(join.left(), ids), ids);
    CteRef leftAgain = left.read(left.original().output(), ids);
    Expression condition =
        Substitution.of(left.original().output(), leftAgain.output()).apply(join.condition());
    LogicalPlan pairs = new Join(JoinType.INNER, leftAgain, join.right(), Literal.TRUE);
    LogicalPlan matches = unnesting.of(new Filter(condition, pairs));
    return left.around(
        of(join.with(left.original(), matches, sameNumber(left.original(), leftAgain))));
  }

  /** Numbers the rows of both sides, finds the pairs of numbers that match, and joins by those. */
  private @Nullable LogicalPlan ofFull(JoinPlan join) {
    ColumnIds ids = context.ids();
    SharedPlan left = SharedPlan.of(RowNumbers.identifying(join.left(), ids), ids);
    SharedPlan right = SharedPlan.of(RowNumbers.identifying(join.right(), ids), ids);
    CteRef leftAgain = left.read(left.original().output(), ids);
    CteRef rightAgain = right.read(right.original().output(), ids);
    Join pairs = new Join(JoinType.INNER, leftAgain, rightAgain, Literal.TRUE);
    Substitution renaming =
        Substitution.of(
            left.original().output().appendAll(right.original().output()), pairs.output());
    LogicalPlan matches = filtered(renaming.apply(join.condition()), pairs);
    if (matches == null) {
      return null;
    }
    Join leftMatched =
        new Join(JoinType.LEFT, left.original(), matches, sameNumber(left.original(), leftAgain));
    Join full =
        new Join(
            JoinType.FULL, leftMatched, right.original(), sameNumber(rightAgain, right.original()));
    return left.around(right.around(full));
  }

  private static Expression sameNumber(CteRef first, CteRef second) {
    return Expressions.equal(first.output().last(), second.output().last());
  }

  /** Null if all the subqueries of the condition stay expressions. */
  private @Nullable LogicalPlan filtered(Expression condition, LogicalPlan input) {
    Filter filter = new Filter(condition, input);
    LogicalPlan unnested = unnesting.of(filter);
    return unnested == filter ? null : unnested;
  }

  private LogicalPlan independent(LogicalPlan join) {
    return join instanceof LateralJoin lateral
        ? RewriteLateralSubquery.unnested(lateral, context)
        : join;
  }
}
