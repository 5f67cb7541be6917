package dev.fixpoint.testkit.zoo;

import dev.fixpoint.expr.Alias;
import dev.fixpoint.expr.And;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Expressions;
import dev.fixpoint.expr.Operator;
import dev.fixpoint.plan.Aggregate;
import dev.fixpoint.plan.CteRef;
import dev.fixpoint.plan.Distinct;
import dev.fixpoint.plan.Filter;
import dev.fixpoint.plan.Join;
import dev.fixpoint.plan.JoinType;
import dev.fixpoint.plan.LateralJoin;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Project;
import dev.fixpoint.plan.Renumbering;
import dev.fixpoint.plan.SetOperation;
import dev.fixpoint.plan.Subquery;
import dev.fixpoint.plan.Substitution;
import dev.fixpoint.plan.Values;
import dev.fixpoint.plan.With;
import dev.fixpoint.rule.Rule;
import dev.fixpoint.rule.RuleContext;
import io.vavr.collection.Array;

/**
 * Joins, subqueries and set operations turned into joins that differ on NULLs, duplicates or no
 * rows.
 */
final class WrongJoinRules {
  private WrongJoinRules() {}

  static Array<Rule> all() {
    return Array.of(
        Rule.on("NotInAsPlainAntiJoin", Filter.class, WrongJoinRules::notIn),
        Rule.on("LoseTheCountOfNoRows", LateralJoin.class, WrongJoinRules::countBug),
        Rule.on(
            "ExistsIgnoresGlobalAggregate",
            Filter.class,
            filter ->
                filter.condition() instanceof Subquery exists
                        && exists.kind() == Subquery.Kind.EXISTS
                        && exists.plan() instanceof Aggregate aggregate
                    ? new Filter(Subquery.exists(aggregate.child()), filter.child())
                    : filter),
        Rule.on(
            "SemiJoinAsInnerJoin",
            Join.class,
            join ->
                join.type() == JoinType.SEMI && isHarmless(join)
                    ? new Project(join.output(), join.withType(JoinType.INNER))
                    : join),
        Rule.on(
            "DropUnusedLeftJoinWithoutKey",
            Project.class,
            project ->
                project.child() instanceof Join join
                        && join.type() == JoinType.LEFT
                        && !project.references().intersects(join.right().outputSet())
                    ? project.withChild(join.left())
                    : project),
        Rule.on(
            "EmptySideEmptiesAnyJoin",
            Join.class,
            join ->
                join.right() instanceof Values values && values.rowCount() == 0
                    ? Values.empty(join.output())
                    : join),
        Rule.on("InferNotNullFromNullSafeEquality", Join.class, WrongJoinRules::inferNotNull),
        Rule.on(
            "IntersectAsSemiJoinOnEquality",
            SetOperation.class,
            operation ->
                operation.type() == SetOperation.Type.INTERSECT && !operation.isAll()
                    ? new Distinct(asJoin(operation, JoinType.SEMI, Operator.EQUAL))
                    : operation),
        Rule.on(
            "ExceptAllAsAntiJoin",
            SetOperation.class,
            operation ->
                operation.type() == SetOperation.Type.EXCEPT && operation.isAll()
                    ? asJoin(operation, JoinType.ANTI, Operator.NULL_SAFE_EQUAL)
                    : operation),
        Rule.on("InlineRandomCte", With.class, WrongJoinRules::inline),
        Rule.on(
            "SwapSidesAndColumns",
            Join.class,
            join ->
                join.type() == JoinType.RIGHT
                    ? new Join(JoinType.LEFT, join.right(), join.left(), join.condition())
                    : join));
  }

  private static boolean isHarmless(Join join) {
    return join.isDeterministic() && !join.canFail();
  }

  private static LogicalPlan notIn(Filter filter) {
    if (filter.condition().is(Operator.NOT)
        && filter.condition().children().head() instanceof Subquery in
        && in.kind() == Subquery.Kind.IN
        && !in.isCorrelated()
        && filter.isDeterministic()) {
      return new Join(
          JoinType.ANTI,
          filter.child(),
          in.plan(),
          And.of(in.operands().zipWith(in.plan().output(), Expressions::equal)));
    }
    return filter;
  }

  /** Groups by the correlated column, and forgets the outer rows that have no group. */
  private static LogicalPlan countBug(LateralJoin join) {
    if (join.type() == JoinType.INNER
        && !join.hasCondition()
        && join.right() instanceof Aggregate count
        && count.isGlobal()
        && count.child() instanceof Filter filter
        && filter.condition().is(Operator.EQUAL)
        && filter.condition().children().forAll(Column.class::isInstance)) {
      Array<Column> keys = filter.output().filter(filter.references()::contains);
      LogicalPlan grouped = Aggregate.grouped(keys, count.aggregates(), filter.child());
      if (grouped.outerReferences().isEmpty()) {
        return new Project(
            join.output(), new Join(JoinType.LEFT, join.left(), grouped, filter.condition()));
      }
    }
    return join;
  }

  private static LogicalPlan inferNotNull(Join join) {
    return join.type() == JoinType.INNER
            && isHarmless(join)
            && join.condition().is(Operator.NULL_SAFE_EQUAL)
            && join.condition().children().head() instanceof Column key
        ? join.withCondition(And.of(Expressions.isNotNull(key), join.condition()))
        : join;
  }

  private static LogicalPlan asJoin(SetOperation operation, JoinType type, Operator comparison) {
    Array<Column> left = operation.left().output();
    Expression condition =
        And.of(
            left.zipWith(
                operation.right().output(),
                (first, second) -> Expressions.compare(comparison, first, second)));
    return new Project(
        left.zipWith(operation.output(), Alias::new),
        new Join(type, operation.left(), operation.right(), condition));
  }

  private static LogicalPlan inline(With with, RuleContext context) {
    if (with.definition().isDeterministic()) {
      return with;
    }
    return with.body()
        .transformUpWithSubqueries(
            node -> {
              if (node instanceof CteRef ref && ref.cteId() == with.id()) {
                LogicalPlan copy = Renumbering.copy(with.definition(), context.ids());
                Substitution renamed = Substitution.of(with.definition().output(), copy.output());
                return new Project(
                    ref.sources().map(renamed::valueOf).zipWith(ref.output(), Alias::new), copy);
              }
              return node;
            });
  }
}
