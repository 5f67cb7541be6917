package dev.fixpoint.testkit.zoo;

import dev.fixpoint.expr.And;
import dev.fixpoint.expr.ColumnSet;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.plan.Aggregate;
import dev.fixpoint.plan.Distinct;
import dev.fixpoint.plan.Filter;
import dev.fixpoint.plan.GroupingSets;
import dev.fixpoint.plan.Join;
import dev.fixpoint.plan.JoinType;
import dev.fixpoint.plan.Limit;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Project;
import dev.fixpoint.plan.Sort;
import dev.fixpoint.plan.Substitution;
import dev.fixpoint.plan.UnaryPlan;
import dev.fixpoint.plan.Window;
import dev.fixpoint.rule.Rule;
import dev.fixpoint.tree.Trait;
import io.vavr.collection.Array;
import java.util.function.BiFunction;

/** Conditions moved to where they mean something else. */
final class WrongFilterRules {
  private WrongFilterRules() {}

  static Array<Rule> all() {
    return Array.of(
        Rule.on("DropWhereClause", Filter.class, Filter::child),
        over(
            "PushFilterToPaddedSide",
            Join.class,
            (filter, join) ->
                join.type() == JoinType.LEFT && reads(filter, join.right()) && isHarmless(filter)
                    ? join.withSides(join.left(), filter.withChild(join.right()))
                    : filter),
        over(
            "PushFilterIntoFullJoin",
            Join.class,
            (filter, join) ->
                join.type() == JoinType.FULL && reads(filter, join.left()) && isHarmless(filter)
                    ? join.withSides(filter.withChild(join.left()), join.right())
                    : filter),
        over(
            "OuterToInnerWithoutNullRejection",
            Join.class,
            (filter, join) ->
                join.type() == JoinType.LEFT
                        && filter.references().intersects(join.right().outputSet())
                    ? filter.withChild(join.withType(JoinType.INNER))
                    : filter),
        over(
            "PushFilterThroughLimit",
            Limit.class,
            (filter, limit) -> isHarmless(filter) ? swap(filter, limit) : filter),
        over(
            "PushFilterThroughWindow",
            Window.class,
            (filter, window) ->
                reads(filter, window.child()) && isHarmless(filter)
                    ? swap(filter, window)
                    : filter),
        over(
            "PushFilterThroughGlobalAggregate",
            Aggregate.class,
            (filter, aggregate) ->
                reads(filter, aggregate.child()) && isHarmless(filter)
                    ? swap(filter, aggregate)
                    : filter),
        over("PushFilterThroughRollup", GroupingSets.class, WrongFilterRules::throughGroupingSets),
        over(
            "PushRandomFilterThroughDistinct",
            Distinct.class,
            (filter, distinct) -> filter.isDeterministic() ? filter : swap(filter, distinct)),
        over("PushRandomFilterThroughSort", Sort.class, WrongFilterRules::swap),
        over("InlineRandomValueIntoFilter", Project.class, WrongFilterRules::throughProject),
        over(
            "MoveDivisionAheadOfItsGuard",
            Filter.class,
            (outer, inner) ->
                outer.isDeterministic()
                    ? new Filter(And.of(outer.condition(), inner.condition()), inner.child())
                    : outer),
        Rule.on("PushOnConditionToPreservedSide", Join.class, WrongFilterRules::toPreservedSide));
  }

  private static <N> Rule over(
      String name, Class<N> child, BiFunction<Filter, N, LogicalPlan> rewrite) {
    return Rule.on(
        name,
        Filter.class,
        filter ->
            child.isInstance(filter.child())
                ? rewrite.apply(filter, child.cast(filter.child()))
                : filter);
  }

  private static LogicalPlan swap(Filter filter, UnaryPlan child) {
    return child.withChild(filter.withChild(child.child()));
  }

  private static boolean reads(Filter filter, LogicalPlan input) {
    return filter.references().isSubsetOf(input.outputSet());
  }

  private static boolean isHarmless(Filter filter) {
    return filter.isDeterministic() && !filter.condition().canFail();
  }

  private static LogicalPlan throughGroupingSets(Filter filter, GroupingSets sets) {
    return isHarmless(filter)
            && sets.keys().forAll(key -> key.size() == 2)
            && filter.references().isSubsetOf(ColumnSet.of(sets.keys()))
        ? sets.withChild(
            new Filter(Substitution.inlining(sets.keys()).apply(filter.condition()), sets.child()))
        : filter;
  }

  private static LogicalPlan throughProject(Filter filter, Project project) {
    return filter.condition().isDeterministic() && !project.expressionsContain(Trait.SUBQUERY)
        ? project.withChild(
            new Filter(
                Substitution.inlining(project.items()).apply(filter.condition()), project.child()))
        : filter;
  }

  private static LogicalPlan toPreservedSide(Join join) {
    Array<Expression> pushed =
        join.conjuncts()
            .filter(
                test -> !test.canFail() && test.references().isSubsetOf(join.left().outputSet()));
    return join.type() == JoinType.LEFT && join.isDeterministic() && !pushed.isEmpty()
        ? join.with(
            Filter.of(pushed, join.left()),
            join.right(),
            And.of(join.conjuncts().removeAll(pushed)))
        : join;
  }
}
