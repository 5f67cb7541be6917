package dev.fixpoint.optimizer.subquery;

import dev.fixpoint.expr.Alias;
import dev.fixpoint.expr.And;
import dev.fixpoint.expr.Case;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Expressions;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.NamedExpression;
import dev.fixpoint.expr.Or;
import dev.fixpoint.facts.Nulls;
import dev.fixpoint.plan.Distinct;
import dev.fixpoint.plan.JoinType;
import dev.fixpoint.plan.LateralJoin;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Project;
import dev.fixpoint.plan.Subquery;
import dev.fixpoint.rule.RuleContext;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.type.DataTypes;
import io.vavr.collection.Array;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An input, and the joins with it that compute the values of subqueries. */
final class SubqueryJoins {
  private final RuleContext context;
  private final OuterRows outer;
  private boolean joined;

  SubqueryJoins(OrderedRows input, RuleContext context) {
    this.outer = new OuterRows(input, context.ids());
    this.context = context;
  }

  /** The input's columns, and those that the values given out so far read. */
  LogicalPlan plan() {
    return outer.plan();
  }

  /** Whether a subquery has been replaced. */
  boolean hasJoined() {
    return joined;
  }

  void filter(List<Expression> conditions) {
    outer.filter(conditions);
  }

  /** Notes that the values given out so far are read no more. */
  void releaseValues() {
    outer.releaseAddedColumns();
  }

  /** A column for a value that is computed once, for the rows that pass the guard. */
  Column compute(Expression value, Expression guard) {
    Alias alias = context.ids().alias(Plans.onlyIf(guard, value), "operand");
    outer.extend(alias);
    return alias.column();
  }

  /**
   * Keeps the rows for which an IN or EXISTS has a value. An IN is false only if every row of the
   * subquery is known to differ, so a NULL on either side is a match for the anti join.
   */
  void keepWhere(Subquery subquery, boolean wanted) {
    Expression direct = valueOfOneRow(subquery, Literal.TRUE);
    if (direct != null) {
      filter(List.of(wanted ? direct : Expressions.not(direct)));
      return;
    }
    Membership test = membershipOf(subquery, Literal.TRUE);
    Expression condition =
        And.of(wanted ? test.equalities : test.equalities.map(SubqueryJoins::isNotFalse));
    join(
        new LateralJoin(
            wanted ? JoinType.SEMI : JoinType.ANTI, outer.rows(), test.rows, condition));
  }

  /**
   * An expression with a subquery's value for the rows that pass the guard.
   *
   * @param nullIsFalse whether the use does not tell NULL from false
   */
  Expression valueOf(Subquery subquery, Expression guard, boolean nullIsFalse) {
    Expression direct = valueOfOneRow(subquery, guard);
    if (direct != null) {
      return direct;
    }
    if (subquery.kind() == Subquery.Kind.SCALAR) {
      return valueOfScalar(Plans.withoutOrder(subquery.plan()), guard);
    }
    Membership test = membershipOf(subquery, guard);
    Expression equal = And.of(test.equalities);
    Expression reached = equal.canFail() ? guard : guardOf(test.rows, guard);
    Column mark = context.ids().fresh("exists", DataTypes.BOOLEAN);
    join(
        nullIsFalse
            ? LateralJoin.mark(outer.rows(), test.rows, And.of(reached, equal), Literal.TRUE, mark)
            : LateralJoin.mark(outer.rows(), test.rows, reached, equal, mark));
    return mark;
  }

  private @Nullable Expression valueOfOneRow(Subquery subquery, Expression guard) {
    OneRowQuery query =
        subquery.isCorrelated() ? OneRowQuery.of(subquery.plan(), context.ids()) : null;
    if (query == null) {
      return null;
    }
    joined = true;
    Expression present = query.present();
    Expression value =
        switch (subquery.kind()) {
          case SCALAR -> Plans.onlyIf(present, query.values().get(0));
          case EXISTS -> Case.of(present, Literal.TRUE, Literal.FALSE);
          case IN ->
              Case.of(
                  present,
                  And.of(
                      subquery
                          .operands()
                          .map(
                              operand ->
                                  operand.isDeterministic() ? operand : compute(operand, guard))
                          .zipWith(query.values(), Expressions::equal)),
                  Literal.FALSE);
        };
    LogicalPlan source = query.source();
    if (source != null && value.references().intersects(source.outputSet())) {
      join(new LateralJoin(JoinType.LEFT, outer.rows(), source, guardOf(source, guard)));
    }
    return value;
  }

  /** A select list that is correlated or can fail is computed after the join, for its matches. */
  private Expression valueOfScalar(LogicalPlan query, Expression guard) {
    boolean atMostOne = context.facts().maxRows(query) <= 1;
    LogicalPlan rows = query;
    Expression value = query.output().get(0);
    if (query instanceof Project project && isBetterOutside(project, true)) {
      rows = project.child();
      value = project.items().get(0).expression();
      if (value.canFail() || !Nulls.isNullWhen(value, rows.outputSet())) {
        Alias matched = context.ids().alias(Literal.TRUE, "matched");
        rows = Plans.extended(rows, List.of(matched));
        value = Plans.onlyIf(matched.column(), value);
      }
    }
    Expression reached = atMostOne ? guardOf(rows, guard) : guard;
    join(new LateralJoin(atMostOne ? JoinType.LEFT : JoinType.SINGLE, outer.rows(), rows, reached));
    return value;
  }

  /** The rows to look among, and what a match must satisfy: nothing for an EXISTS. */
  private record Membership(LogicalPlan rows, Array<Expression> equalities) {}

  private Membership membershipOf(Subquery subquery, Expression guard) {
    if (subquery.kind() == Subquery.Kind.EXISTS) {
      return new Membership(Plans.emptyAlike(subquery.plan()), Array.empty());
    }
    LogicalPlan rows = Plans.withoutOrder(subquery.plan());
    if (rows instanceof Distinct distinct) {
      rows = distinct.child();
    }
    Array<? extends Expression> values = rows.output();
    if (rows instanceof Project project && isBetterOutside(project, false)) {
      values = project.items().map(NamedExpression::expression);
      rows = project.child();
    }
    Array<Expression> operands =
        subquery
            .operands()
            .map(
                operand ->
                    Plans.isCopyable(operand) && (guard.isTrue() || !operand.canFail())
                        ? operand
                        : compute(operand, guard));
    return new Membership(rows, operands.zipWith(values, Expressions::equal));
  }

  private boolean isBetterOutside(Project project, boolean onlyForMatches) {
    boolean canFail = project.expressionsContain(Trait.CAN_FAIL);
    boolean isCorrelated = !project.references().isSubsetOf(project.inputSet());
    return project.expressions().forAll(Plans::isCopyable)
        && (onlyForMatches
            ? isCorrelated || canFail
            : isCorrelated && !(canFail && context.isStrict()));
  }

  private Expression guardOf(LogicalPlan rows, Expression guard) {
    return !guard.isTrue() && Guards.areNeededFor(rows, context.isStrict()) ? guard : Literal.TRUE;
  }

  private void join(LateralJoin join) {
    outer.join(DependentJoins.plain(join, outer, context));
    joined = true;
  }

  private static Expression isNotFalse(Expression condition) {
    return Or.of(Array.of(condition, Expressions.isNull(condition)));
  }
}
