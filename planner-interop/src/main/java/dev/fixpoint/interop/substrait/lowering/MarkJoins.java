package dev.fixpoint.interop.substrait.lowering;

import dev.fixpoint.builtin.Builtins;
import dev.fixpoint.expr.Alias;
import dev.fixpoint.expr.And;
import dev.fixpoint.expr.Call;
import dev.fixpoint.expr.ColumnIds;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Expressions;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.NamedExpression;
import dev.fixpoint.expr.Operator;
import dev.fixpoint.facts.PlanFacts;
import dev.fixpoint.plan.Aggregate;
import dev.fixpoint.plan.Filter;
import dev.fixpoint.plan.Join;
import dev.fixpoint.plan.JoinType;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Project;
import dev.fixpoint.plan.Subquery;
import io.vavr.collection.Array;
import java.util.ArrayList;
import java.util.List;

/**
 * Takes mark joins apart. Substrait has them, but consumers do not, or give no NULL.
 *
 * <pre>
 * MarkJoin(l.a = r.a, l, r)        →  LeftJoin(l.a = r.a, l, Aggregate([r.a], count, r)), count IS NOT NULL
 * MarkJoin(c, l, r)                →  EXISTS(Filter(c, r))
 * MarkJoin(c, l.a = r.a, l, r)     →  l.a IN Project(r.a, Filter(c, r))
 * </pre>
 */
final class MarkJoins {
  private MarkJoins() {}

  static LogicalPlan lower(Join join, ColumnIds ids) {
    LogicalPlan left = join.left();
    Expression test = join.markTest();
    if (new PlanFacts()
        .isNullable(test, new Join(JoinType.INNER, left, join.right(), join.condition()))) {
      return marked(join, anyOf(test, matches(join.condition(), join), ids), left);
    }
    Expression condition = And.of(join.condition(), test);
    Array<Expression> conjuncts = And.conjuncts(condition);
    return conjuncts.forAll(conjunct -> isKeyTest(conjunct, join)) && !conjuncts.isEmpty()
        ? onDistinctKeys(join, conjuncts.map(Call.class::cast), ids)
        : marked(join, Subquery.exists(matches(condition, join)), left);
  }

  /** The three-valued OR of a test over some rows. */
  static Expression anyOf(Expression test, LogicalPlan rows, ColumnIds ids) {
    if (test instanceof Call equal
        && equal.is(Operator.EQUAL)
        && !equal.argument(0).references().intersects(rows.outputSet())) {
      return in(equal.argument(0), equal.argument(1), rows, ids);
    }
    return in(Literal.TRUE, test, rows, ids);
  }

  private static Expression in(
      Expression value, Expression candidate, LogicalPlan rows, ColumnIds ids) {
    return new Subquery(
        Subquery.Kind.IN,
        Array.of(value),
        new Project(Array.of(ids.alias(candidate, "candidate")), rows));
  }

  private static LogicalPlan matches(Expression condition, Join join) {
    return Filter.of(And.conjuncts(condition), join.right());
  }

  private static LogicalPlan marked(Join join, Expression mark, LogicalPlan input) {
    return new Project(
        Array.<NamedExpression>narrow(join.left().output())
            .append(new Alias(mark, join.markColumn())),
        input);
  }

  private static boolean isKeyTest(Expression conjunct, Join join) {
    return conjunct instanceof Call call
        && (call.is(Operator.EQUAL) || call.is(Operator.NULL_SAFE_EQUAL))
        && call.arguments().count(side -> isOf(join.right(), side)) == 1
        && call.arguments().exists(side -> isOf(join.left(), side));
  }

  private static boolean isOf(LogicalPlan input, Expression value) {
    return !value.references().isEmpty() && value.references().isSubsetOf(input.outputSet());
  }

  private static LogicalPlan onDistinctKeys(Join join, Array<Call> tests, ColumnIds ids) {
    List<NamedExpression> keys = new ArrayList<>();
    List<Expression> conditions = new ArrayList<>();
    for (Call test : tests) {
      int right = isOf(join.right(), test.argument(0)) ? 0 : 1;
      Alias key = ids.alias(test.argument(right), "key");
      keys.add(key);
      conditions.add(test.withChildren(test.arguments().update(right, key.column())));
    }
    Alias matches = ids.alias(Builtins.call("count", Literal.of(1)), "matches");
    LogicalPlan distinct = Aggregate.grouped(Array.ofAll(keys), Array.of(matches), join.right());
    return marked(
        join,
        Expressions.isNotNull(matches.column()),
        new Join(JoinType.LEFT, join.left(), distinct, And.of(conditions)));
  }
}
