package dev.fixpoint.testkit.zoo;

import static dev.fixpoint.testkit.zoo.Calls.argument;
import static dev.fixpoint.testkit.zoo.Calls.isCallOf;
import static dev.fixpoint.testkit.zoo.Calls.isIntBetween;
import static dev.fixpoint.testkit.zoo.Calls.isPlainAggregate;
import static dev.fixpoint.testkit.zoo.Calls.onFunction;

import dev.fixpoint.builtin.Builtins;
import dev.fixpoint.cast.Casts;
import dev.fixpoint.expr.AggregateCall;
import dev.fixpoint.expr.Alias;
import dev.fixpoint.expr.Case;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.ColumnSet;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Expressions;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.NamedExpression;
import dev.fixpoint.expr.Operator;
import dev.fixpoint.plan.Aggregate;
import dev.fixpoint.plan.Distinct;
import dev.fixpoint.plan.Filter;
import dev.fixpoint.plan.Join;
import dev.fixpoint.plan.JoinType;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Project;
import dev.fixpoint.plan.Substitution;
import dev.fixpoint.plan.Union;
import dev.fixpoint.rule.Rule;
import dev.fixpoint.rule.RuleContext;
import dev.fixpoint.type.DataTypes;
import io.vavr.collection.Array;

/** Right in the usual form of a pattern, and wrong in a rare one. */
final class WrongVariantRules {
  private WrongVariantRules() {}

  static Array<Rule> all() {
    return Array.of(
        Rule.on("AddBeforeSumming", Project.class, WrongVariantRules::sumOfSums),
        Rule.on("HavingMaxAsWhere", Filter.class, WrongVariantRules::havingMax),
        Rule.on("AverageBelowJoin", Aggregate.class, WrongVariantRules::averageOfAverages),
        Rule.on("CountDistinctByBranch", Aggregate.class, WrongVariantRules::countByBranch),
        onFunction(
            "KeyIsPresentIfItHasAValue",
            "map_contains_key",
            call ->
                call.argument(0) instanceof Column map
                        && call.argument(1) instanceof Literal key
                        && !key.isNull()
                    ? Case.of(
                        Expressions.isNull(map),
                        Literal.nullOf(DataTypes.BOOLEAN),
                        Expressions.isNotNull(Builtins.call("try_element_at", map, key)))
                    : call),
        onFunction(
            "FirstOfSortedIsTheLeast",
            "try_element_at",
            call ->
                isCallOf("sort_array", call.argument(0))
                        && !call.argument(0).children().last().isFalse()
                        && isIntBetween(1, 1, call.argument(1))
                    ? Builtins.call("array_min", argument(call.argument(0), 0))
                    : call),
        onFunction(
            "CaseKeepsTheLength",
            "length",
            call ->
                isCallOf("upper", call.argument(0))
                    ? Builtins.call("length", argument(call.argument(0), 0))
                    : call));
  }

  /** Right for {@code sum(x) + sum(x)}, and where neither is NULL. */
  private static LogicalPlan sumOfSums(Project project, RuleContext context) {
    if (!(project.child() instanceof Aggregate aggregate)) {
      return project;
    }
    Substitution calls = Substitution.inlining(aggregate.aggregates());
    for (NamedExpression item : project.items()) {
      Array<Expression> sums = item.expression().children().map(calls::apply);
      if (item.expression().is(Operator.ADD)
          && item.type().equals(DataTypes.BIGINT)
          && sums.forAll(
              sum ->
                  isPlainAggregate("sum", sum) && argument(sum, 0).type().equals(DataTypes.INT))) {
        Array<Expression> terms = sums.map(sum -> Casts.cast(argument(sum, 0), DataTypes.BIGINT));
        Alias total =
            context
                .ids()
                .alias(
                    Builtins.call("sum", Builtins.call("+", terms.head(), terms.last())), "total");
        return new Project(
            project.items().replace(item, item.withExpression(total.column())),
            aggregate.withAggregates(aggregate.aggregates().append(total)));
      }
    }
    return project;
  }

  /** Right where the maximum is the only aggregate. */
  private static LogicalPlan havingMax(Filter filter) {
    Expression test = filter.condition();
    if (filter.child() instanceof Aggregate aggregate
        && !aggregate.isGlobal()
        && aggregate.isDeterministic()
        && test.is(Operator.GREATER)
        && argument(test, 1) instanceof Literal bound) {
      for (Alias max : aggregate.aggregates()) {
        if (max.column().equals(argument(test, 0)) && isPlainAggregate("max", max.expression())) {
          Expression rowTest = Builtins.call(">", argument(max.expression(), 0), bound);
          return aggregate.withChild(new Filter(rowTest, aggregate.child()));
        }
      }
    }
    return filter;
  }

  /** Right unless groups of unequal sizes merge after the join. */
  private static LogicalPlan averageOfAverages(Aggregate aggregate, RuleContext context) {
    if (aggregate.child() instanceof Join join
        && join.type() == JoinType.INNER
        && join.condition().is(Operator.EQUAL)
        && aggregate.isDeterministic()
        && !(join.left() instanceof Aggregate)
        && aggregate.aggregates().size() == 1
        && isPlainAggregate("avg", aggregate.aggregates().head().expression())
        && argument(aggregate.aggregates().head().expression(), 0) instanceof Column value
        && value.type().equals(DataTypes.INT)
        && join.left().outputSet().contains(value)) {
      Alias average = aggregate.aggregates().head();
      ColumnSet needed = join.references().union(ColumnSet.referencedBy(aggregate.keys()));
      Alias partial = context.ids().alias(average.expression(), "partial");
      LogicalPlan grouped =
          Aggregate.grouped(
              join.left().output().filter(needed::contains), Array.of(partial), join.left());
      return needed.contains(value)
          ? aggregate
          : aggregate
              .withAggregates(
                  Array.of(new Alias(Builtins.call("avg", partial.column()), average.column())))
              .withChild(join.withSides(grouped, join.right()));
    }
    return aggregate;
  }

  /** Right unless two branches share a value. */
  private static LogicalPlan countByBranch(Aggregate aggregate) {
    if (aggregate.isGlobal()
        && aggregate.child() instanceof Union union
        && union.output().size() == 1
        && aggregate.aggregates().size() == 1
        && aggregate.aggregates().head().expression() instanceof AggregateCall count
        && count.isDistinct()
        && isPlainAggregate("count", count.withDistinct(false))
        && count.arguments().equals(union.output())) {
      return Aggregate.global(
          Array.of(new Alias(count.withDistinct(false), aggregate.output().head())),
          union.mapChildren(Distinct::new));
    }
    return aggregate;
  }
}
