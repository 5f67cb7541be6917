package dev.fixpoint.interop.substrait.lowering;

import dev.fixpoint.expr.AggregateCall;
import dev.fixpoint.expr.Alias;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.ColumnIds;
import dev.fixpoint.expr.ColumnSet;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Expressions;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.NamedExpression;
import dev.fixpoint.expr.WindowCall;
import dev.fixpoint.expr.WindowFrame;
import dev.fixpoint.facts.PlanFacts;
import dev.fixpoint.plan.Aggregate;
import dev.fixpoint.plan.Filter;
import dev.fixpoint.plan.Join;
import dev.fixpoint.plan.JoinType;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Project;
import dev.fixpoint.plan.Relation;
import dev.fixpoint.plan.Renumbering;
import dev.fixpoint.plan.Substitution;
import dev.fixpoint.plan.Values;
import dev.fixpoint.plan.Window;
import dev.fixpoint.type.TypeKind;
import io.vavr.collection.Array;

/**
 * Takes the least or greatest string of a group from a window, since the standard extensions have
 * {@code min} and {@code max} for neither strings nor bytes.
 *
 * <pre>
 * Aggregate([k], [min(s), f], x)  →  Aggregate([k, m], [f], Window(min(s) OVER (PARTITION BY k) AS m, x))
 * </pre>
 *
 * The window's value is the same throughout a group, so as a key it splits none. A global aggregate
 * then lacks its row on empty input, which a left join puts back.
 */
public final class ExtremeStrings {
  private ExtremeStrings() {}

  public static boolean isOne(AggregateCall call) {
    return (call.isBuiltin("min") || call.isBuiltin("max"))
        && (call.type().is(TypeKind.STRING) || call.type().is(TypeKind.BINARY));
  }

  static LogicalPlan lower(Aggregate aggregate, ColumnIds ids) {
    Array<Alias> extremes = aggregate.aggregates().filter(alias -> isOne(callOf(alias)));
    if (extremes.isEmpty()) {
      return aggregate;
    }
    ColumnSet grouped =
        ColumnSet.of(
            aggregate
                .keys()
                .map(NamedExpression::expression)
                .filter(Column.class::isInstance)
                .map(Column.class::cast));
    if (!aggregate.isGlobal()
        && extremes.forAll(
            alias ->
                callOf(alias).filter().isTrue()
                    && callOf(alias).arguments().head() instanceof Column value
                    && determines(grouped, value, aggregate.child()))) {
      Array<Alias> asKeys =
          extremes.map(alias -> new Alias(callOf(alias).arguments().head(), alias.column()));
      return new Project(
          aggregate.output(),
          Aggregate.grouped(
              aggregate.keys().appendAll(asKeys),
              aggregate.aggregates().removeAll(extremes),
              aggregate.child()));
    }
    Array<Expression> partition =
        aggregate.keys().map(key -> Renumbering.copy(key.expression(), ids));
    Array<Alias> windows =
        extremes.map(
            alias ->
                new Alias(
                    new WindowCall(
                        alias.expression(), partition, Array.empty(), WindowFrame.WHOLE_PARTITION),
                    alias.column()));
    Array<NamedExpression> keys = aggregate.keys().appendAll(extremes.map(Alias::column));
    Array<Alias> others = aggregate.aggregates().removeAll(extremes);
    Window input = new Window(windows, aggregate.child());
    if (!aggregate.isGlobal()) {
      return new Project(aggregate.output(), Aggregate.grouped(keys, others, input));
    }
    Array<Alias> inner =
        others.map(alias -> new Alias(alias.expression(), ids.freshLike(alias.column())));
    Substitution results =
        Substitution.of(others.map(Alias::column), inner.map(ExtremeStrings::orValueOnNoRows));
    return new Project(
        aggregate.output().map(results::applyToEntry),
        new Join(
            JoinType.LEFT, Values.oneRow(), Aggregate.grouped(keys, inner, input), Literal.TRUE));
  }

  /** Whether a table's key among the columns fixes a value, which can then be a key itself. */
  private static boolean determines(ColumnSet keys, Column value, LogicalPlan plan) {
    if (plan instanceof Relation) {
      return new PlanFacts().isUnique(plan, keys.intersect(plan.outputSet()));
    }
    if (plan instanceof Join join) {
      return join.left().outputSet().contains(value)
          ? !join.type().padsLeft() && determines(keys, value, join.left())
          : join.right().outputSet().contains(value)
              && !join.type().padsRight()
              && determines(keys, value, join.right());
    }
    return (plan instanceof Project || plan instanceof Filter)
        && plan.inputSet().contains(value)
        && determines(keys, value, plan.children().head());
  }

  private static Expression orValueOnNoRows(Alias aggregate) {
    Literal onNoRows = callOf(aggregate).valueOnNoRows();
    return onNoRows.isNull()
        ? aggregate.column()
        : Expressions.coalesce(Array.of(aggregate.column(), onNoRows));
  }

  private static AggregateCall callOf(Alias aggregate) {
    return (AggregateCall) aggregate.expression();
  }
}
