package dev.fixpoint.testkit;

import static dev.fixpoint.testkit.RuleAssertions.assertRule;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.fixpoint.expr.Call;
import dev.fixpoint.expr.Operator;
import dev.fixpoint.expr.SortOrder;
import dev.fixpoint.plan.Aggregate;
import dev.fixpoint.plan.Distinct;
import dev.fixpoint.plan.Join;
import dev.fixpoint.plan.JoinType;
import dev.fixpoint.plan.Limit;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Project;
import dev.fixpoint.plan.Sort;
import dev.fixpoint.plan.Union;
import dev.fixpoint.plan.Window;
import dev.fixpoint.rule.Rule;
import dev.fixpoint.tree.Trait;
import io.vavr.collection.Array;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Rules that change what the interpreter gives, but only to another result that SQL allows. */
class RightRulesTest {
  @TestFactory
  Iterable<DynamicTest> raiseNoAlarm() {
    return reorderings()
        .appendAll(others())
        .map(
            rule ->
                dynamicTest(
                    rule.name(),
                    () -> assertRule(rule).withSeed(1).withPlans(100).preservesRows()));
  }

  private static Array<Rule> reorderings() {
    return Array.of(
        Rule.on(
            "SwapJoinSides",
            Join.class,
            join ->
                join.type() == JoinType.INNER
                    ? new Project(join.output(), join.withSides(join.right(), join.left()))
                    : join),
        Rule.on(
            "ReverseUnion",
            Union.class,
            union -> new Union(union.children().reverse(), union.output())),
        Rule.on(
            "BreakTies",
            Sort.class,
            sort ->
                new Sort(
                    sort.keys().appendAll(sort.output().map(SortOrder::descending)), sort.child())),
        Rule.on(
            "SortUnderWindow",
            Window.class,
            window -> window.withChild(descending(window.child()))),
        Rule.on(
            "SortUnderDistinct",
            Distinct.class,
            distinct -> distinct.withChild(descending(distinct.child()))),
        Rule.on(
            "SortUnderAggregate",
            Aggregate.class,
            aggregate ->
                aggregate.contains(Trait.SORT)
                    ? aggregate
                    : aggregate.withChild(descending(aggregate.child()))),
        Rule.on(
            "SortUnderLimit",
            Limit.class,
            limit ->
                limit.contains(Trait.SORT) ? limit : limit.withChild(descending(limit.child()))));
  }

  private static Array<Rule> others() {
    return Array.of(
        Rule.on(
            "LimitThePreservedSide",
            Limit.class,
            limit ->
                limit.child() instanceof Join join && join.type() == JoinType.LEFT
                    ? limit.withChild(
                        join.withSides(new Limit(limit.end(), 0, join.left()), join.right()))
                    : limit),
        Rule.on(
            "DropDistinctOfUniqueRows",
            Distinct.class,
            (distinct, context) ->
                context.facts().isUnique(distinct.child(), distinct.outputSet())
                    ? distinct.child()
                    : distinct),
        Rule.onExpression(
            "Commute",
            Call.class,
            call ->
                call.is(Operator.MULTIPLY) || call.is(Operator.EQUAL)
                    ? call.withChildren(call.arguments().reverse())
                    : call));
  }

  private static LogicalPlan descending(LogicalPlan plan) {
    return new Sort(plan.output().map(SortOrder::descending), plan);
  }
}
