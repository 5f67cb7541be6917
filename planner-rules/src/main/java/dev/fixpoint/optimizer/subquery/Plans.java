package dev.fixpoint.optimizer.subquery;

import dev.fixpoint.expr.Alias;
import dev.fixpoint.expr.And;
import dev.fixpoint.expr.Case;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.ColumnIds;
import dev.fixpoint.expr.ColumnSet;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Expressions;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.NamedExpression;
import dev.fixpoint.expr.Operator;
import dev.fixpoint.plan.Advice;
import dev.fixpoint.plan.Aggregate;
import dev.fixpoint.plan.Distinct;
import dev.fixpoint.plan.Limit;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Project;
import dev.fixpoint.plan.Sort;
import dev.fixpoint.plan.SubqueryAlias;
import dev.fixpoint.plan.UnaryPlan;
import dev.fixpoint.plan.Union;
import dev.fixpoint.plan.Values;
import dev.fixpoint.plan.Window;
import dev.fixpoint.tree.Trait;
import io.vavr.collection.Array;
import java.util.List;

/** Small pieces that unnesting builds plans from. */
final class Plans {
  private Plans() {}

  /** A plan with more columns after its own. */
  static LogicalPlan extended(LogicalPlan plan, List<? extends NamedExpression> more) {
    return more.isEmpty()
        ? plan
        : new Project(Array.<NamedExpression>narrow(plan.output()).appendAll(more), plan);
  }

  /** A projection that also hands on those of the wanted columns that its child has. */
  static Project exposing(Project project, ColumnSet wanted) {
    ColumnSet missing = wanted.intersect(project.inputSet()).minus(project.outputSet());
    return missing.isEmpty()
        ? project
        : new Project(
            project.items().appendAll(columnsOf(project.child(), missing)), project.child());
  }

  /** The columns of a plan that are in a set, in their order. */
  static Array<Column> columnsOf(LogicalPlan plan, ColumnSet wanted) {
    return plan.output().filter(wanted::contains);
  }

  /** The input's column that a value is, or else a new one, whose definition is added to a list. */
  static Column named(Expression value, LogicalPlan input, List<Alias> definitions, ColumnIds ids) {
    if (value instanceof Column column && input.outputSet().contains(column)) {
      return column;
    }
    Alias alias = ids.alias(value, "key");
    definitions.add(alias);
    return alias.column();
  }

  /** Whether an expression can be copied, or moved to where it meets the same rows again. */
  static boolean isCopyable(Expression expression) {
    return expression.isDeterministic() && !expression.contains(Trait.SUBQUERY);
  }

  static boolean isEquality(Expression condition) {
    return condition.is(Operator.EQUAL) || condition.is(Operator.NULL_SAFE_EQUAL);
  }

  /** A value that is computed only where a condition holds, and NULL elsewhere. */
  static Expression onlyIf(Expression condition, Expression value) {
    return condition.isTrue() ? value : Case.of(condition, value, Literal.nullOf(value.type()));
  }

  /** Whether two lists of values agree, where NULL agrees with NULL. */
  static Expression agree(Array<Column> first, Array<Column> second) {
    return And.of(first.zipWith(second, Expressions::nullSafeEqual));
  }

  /** A Values of one row or more as projections, whose expressions can read a join's columns. */
  static LogicalPlan asProjections(Values values, ColumnIds ids) {
    if (values.rowCount() == 1) {
      return projection(values.row(0), values.output());
    }
    return new Union(
        values.rows().map(row -> projection(row, values.output().map(ids::freshLike))),
        values.output());
  }

  /** A query whose rows count only as a set or bag. */
  static LogicalPlan withoutOrder(LogicalPlan query) {
    LogicalPlan rows = query;
    while (rows instanceof Sort || rows instanceof SubqueryAlias || rows instanceof Advice) {
      rows = ((UnaryPlan) rows).child();
    }
    return rows;
  }

  /** The simplest part of a query that is empty exactly if the query is. */
  static LogicalPlan emptyAlike(LogicalPlan query) {
    LogicalPlan rows = withoutOrder(query);
    while (rows instanceof Project
        || rows instanceof Distinct
        || rows instanceof Window
        || (rows instanceof Aggregate aggregate && !aggregate.isGlobal())
        || (rows instanceof Limit limit && limit.offset() == 0 && limit.count() > 0)) {
      rows = withoutOrder(((UnaryPlan) rows).child());
    }
    return rows;
  }

  private static LogicalPlan projection(Array<Expression> row, Array<Column> columns) {
    return new Project(row.zipWith(columns, Alias::new), Values.oneRow());
  }
}
