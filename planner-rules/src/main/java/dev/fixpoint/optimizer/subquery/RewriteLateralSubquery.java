package dev.fixpoint.optimizer.subquery;

import dev.fixpoint.expr.Alias;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.NamedExpression;
import dev.fixpoint.plan.Filter;
import dev.fixpoint.plan.Generate;
import dev.fixpoint.plan.JoinType;
import dev.fixpoint.plan.LateralJoin;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Project;
import dev.fixpoint.plan.SubqueryAlias;
import dev.fixpoint.plan.Values;
import dev.fixpoint.rule.NodeRule;
import dev.fixpoint.rule.RuleContext;
import io.vavr.collection.Array;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Removes a lateral join.
 *
 * <pre>
 * LateralJoin(x, Filter(c, y))          →  Join(c, x, y)
 * LateralJoin(x, Generate(g, one row))  →  Generate(g, x)</pre>
 *
 * What the right side of an inner join does to each of its rows, it can as well do to each joined
 * row, where the left columns are at hand. {@link DependentJoins} takes care of the rest.
 */
public final class RewriteLateralSubquery extends NodeRule<LateralJoin> {
  public RewriteLateralSubquery() {
    super(LateralJoin.class);
  }

  @Override
  public LogicalPlan apply(LateralJoin join, RuleContext context) {
    return unnested(join, context);
  }

  static LogicalPlan unnested(LateralJoin join, RuleContext context) {
    LogicalPlan result;
    if (DependentJoins.isBlocked(join.right())) {
      // It is all or nothing: pruning would put back a projection that had been moved out.
      result = DependentJoins.unnest(join, context);
    } else if (join.type() == JoinType.INNER && !(join.hasCondition() && join.right().canFail())) {
      result = Filter.of(join.conjuncts(), inner(join.left(), join.right(), context));
    } else {
      LogicalPlan direct = join.type() == JoinType.LEFT ? left(join, context) : null;
      result = direct == null ? DependentJoins.unnest(join, context) : direct;
    }
    // What is still lateral is blocked by an engine's own node.
    return result instanceof LateralJoin ? join : Project.of(join.output(), result);
  }

  private static LogicalPlan inner(LogicalPlan left, LogicalPlan right, RuleContext context) {
    if (right instanceof Values values && values.rowCount() == 1) {
      return Plans.extended(left, values.row(0).zipWith(values.output(), Alias::new).asJava());
    }
    if (right.outerReferences().intersects(left.outputSet())) {
      if (right instanceof Project project) {
        return new Project(
            Array.<NamedExpression>narrow(left.output()).appendAll(project.items()),
            inner(left, project.child(), context));
      }
      if (right instanceof Filter || right instanceof Generate || right instanceof SubqueryAlias) {
        return right.mapChildren(child -> inner(left, child, context));
      }
    }
    LateralJoin rest = new LateralJoin(JoinType.INNER, left, right, Literal.TRUE);
    LogicalPlan direct = oneRow(rest, context);
    return direct == null ? DependentJoins.unnest(rest, context) : direct;
  }

  private static @Nullable LogicalPlan left(LateralJoin join, RuleContext context) {
    if (!join.hasCondition()
        && join.right() instanceof Generate generate
        && generate.child().equals(Values.oneRow())) {
      return new Generate(generate.generator().withOuter(true), generate.generated(), join.left());
    }
    return join.hasCondition() ? null : oneRow(join, context);
  }

  /** An inner or left join, without a condition, with a query of at most one row. */
  private static @Nullable LogicalPlan oneRow(LateralJoin join, RuleContext context) {
    OneRowQuery query =
        join.correlation().isEmpty() ? null : OneRowQuery.of(join.right(), context.ids());
    if (query == null) {
      return null;
    }
    LogicalPlan source = query.source();
    LogicalPlan rows =
        source == null
            ? join.left()
            : DependentJoins.unnest(
                new LateralJoin(JoinType.LEFT, join.left(), source, Literal.TRUE), context);
    boolean pads = join.type() == JoinType.LEFT;
    Array<NamedExpression> values =
        query
            .values()
            .zipWith(
                join.right().output(),
                (value, column) ->
                    NamedExpression.of(
                        pads ? Plans.onlyIf(query.present(), value) : value, column));
    return new Project(
        Array.<NamedExpression>narrow(join.left().output()).appendAll(values),
        pads ? rows : Filter.of(List.of(query.present()), rows));
  }
}
