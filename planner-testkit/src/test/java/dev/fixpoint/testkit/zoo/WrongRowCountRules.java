package dev.fixpoint.testkit.zoo;

import dev.fixpoint.expr.AggregateCall;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.SortOrder;
import dev.fixpoint.plan.Aggregate;
import dev.fixpoint.plan.Distinct;
import dev.fixpoint.plan.Generate;
import dev.fixpoint.plan.Join;
import dev.fixpoint.plan.JoinType;
import dev.fixpoint.plan.Limit;
import dev.fixpoint.plan.Project;
import dev.fixpoint.plan.Sort;
import dev.fixpoint.plan.Union;
import dev.fixpoint.plan.Values;
import dev.fixpoint.rule.Rule;
import io.vavr.collection.Array;

/** Mistakes about limits, order, duplicates and empty inputs. */
final class WrongRowCountRules {
  private WrongRowCountRules() {}

  static Array<Rule> all() {
    return limits().appendAll(others());
  }

  private static Array<Rule> limits() {
    return Array.of(
        Rule.on(
            "PushLimitThroughAggregate",
            Limit.class,
            limit ->
                limit.offset() == 0
                        && limit.child() instanceof Aggregate aggregate
                        && !(aggregate.child() instanceof Limit)
                    ? limit.withChild(aggregate.withChild(limit.withChild(aggregate.child())))
                    : limit),
        Rule.on(
            "PushLimitThroughSort",
            Limit.class,
            limit ->
                limit.child() instanceof Sort sort && sort.isDeterministic()
                    ? sort.withChild(limit.withChild(sort.child()))
                    : limit),
        Rule.on(
            "PushLimitIntoInnerJoin",
            Limit.class,
            limit ->
                limit.offset() == 0
                        && limit.child() instanceof Join join
                        && join.type() == JoinType.INNER
                        && !(join.left() instanceof Limit)
                    ? limit.withChild(join.withSides(limit.withChild(join.left()), join.right()))
                    : limit),
        Rule.on(
            "PushLimitIntoUnionWithoutOffset",
            Limit.class,
            limit ->
                limit.child() instanceof Union union
                        && !union.children().exists(Limit.class::isInstance)
                    ? limit.withChild(
                        union.mapChildren(input -> new Limit(limit.count(), 0, input)))
                    : limit),
        Rule.on(
            "MergeLimitsWithoutShorteningByOffset",
            Limit.class,
            outer ->
                outer.child() instanceof Limit inner
                    ? new Limit(
                        Math.min(outer.count(), inner.count()),
                        outer.offset() + inner.offset(),
                        inner.child())
                    : outer),
        Rule.on(
            "DropSortUnderLimit",
            Limit.class,
            limit -> limit.child() instanceof Sort sort ? limit.withChild(sort.child()) : limit));
  }

  private static Array<Rule> others() {
    return Array.of(
        Rule.on(
            "ForgetWhereNullsSort",
            Sort.class,
            sort ->
                sort.keys().forAll(key -> key.nullsFirst() == key.isAscending())
                    ? sort
                    : new Sort(
                        sort.keys()
                            .map(
                                key ->
                                    new SortOrder(key.key(), key.isAscending(), key.isAscending())),
                        sort.child())),
        Rule.on(
            "TrustOrderThroughDistinct",
            Sort.class,
            sort ->
                sort.child() instanceof Distinct distinct && sort.isDeterministic()
                    ? distinct.withChild(sort.withChild(distinct.child()))
                    : sort),
        Rule.on(
            "AggregateOfNoRowsIsEmpty",
            Aggregate.class,
            aggregate ->
                aggregate.child() instanceof Values values && values.rowCount() == 0
                    ? Values.empty(aggregate.output())
                    : aggregate),
        Rule.on(
            "PruneThroughDistinct",
            Project.class,
            project ->
                project.onlySelectsColumns() && project.child() instanceof Distinct distinct
                    ? new Distinct(project.withChild(distinct.child()))
                    : project),
        Rule.on(
            "UnionKeepsUniqueness",
            Distinct.class,
            (distinct, context) ->
                distinct.child() instanceof Union union
                        && union
                            .children()
                            .forAll(input -> context.facts().isUnique(input, input.outputSet()))
                    ? union
                    : distinct),
        Rule.on(
            "CountDistinctOfConstantAsCount",
            Aggregate.class,
            aggregate ->
                aggregate.mapExpressions(
                    entry ->
                        entry.transformUp(
                            part ->
                                part instanceof AggregateCall call
                                        && call.isDistinct()
                                        && call.arguments().forAll(Expression::isFoldable)
                                    ? call.withDistinct(false)
                                    : part))),
        Rule.on(
            "ExplodeOuterAsExplode",
            Generate.class,
            generate ->
                generate.generator().isOuter()
                    ? new Generate(
                        generate.generator().withOuter(false),
                        generate.generated(),
                        generate.child())
                    : generate));
  }
}
