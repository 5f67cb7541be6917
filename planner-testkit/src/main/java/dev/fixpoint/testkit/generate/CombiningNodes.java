package dev.fixpoint.testkit.generate;

import dev.fixpoint.builtin.Builtins;
import dev.fixpoint.compare.rows.PlanTables;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Expressions;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.NamedExpression;
import dev.fixpoint.expr.Operator;
import dev.fixpoint.plan.Distinct;
import dev.fixpoint.plan.Filter;
import dev.fixpoint.plan.JoinType;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Project;
import dev.fixpoint.plan.RecursiveRef;
import dev.fixpoint.plan.RecursiveUnion;
import dev.fixpoint.plan.Renumbering;
import dev.fixpoint.plan.SetOperation;
import dev.fixpoint.plan.UnaryPlan;
import dev.fixpoint.plan.Union;
import dev.fixpoint.plan.With;
import dev.fixpoint.type.DataType;
import io.vavr.collection.Array;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Generates set operations and CTEs. */
final class CombiningNodes {
  private static final int RECURSION_DEPTH = 2;

  private CombiningNodes() {}

  static LogicalPlan union(PlanDraw draw) {
    LogicalPlan first = draw.firstInput();
    Array<LogicalPlan> others = Array.fill(draw.oneOf(1, 1, 1, 2), () -> inputLike(draw, first));
    return new Union(others.prepend(first), freshColumns(draw, first));
  }

  static LogicalPlan setOperation(PlanDraw draw) {
    LogicalPlan left = draw.firstInput();
    return new SetOperation(
        draw.oneOf(SetOperation.Type.values()),
        draw.percent(40),
        left,
        inputLike(draw, left),
        freshColumns(draw, left));
  }

  static LogicalPlan with(PlanDraw draw) {
    LogicalPlan definition = draw.firstInput();
    Surroundings.Cte cte = new Surroundings.Cte(draw.ids().nextId(), "w", definition.output());
    Surroundings inside = draw.surroundings().with(cte);
    LogicalPlan body =
        draw.hasDemandedInput() || draw.percent(40)
            ? draw.input(inside)
            : draw.<Function<PlanDraw, LogicalPlan>>oneOf(
                    JoinNodes::join, JoinNodes::join, CombiningNodes::union)
                .apply(new PlanDraw(draw, draw.workshop(), inside, draw.below(2)));
    return new With(cte.id(), cte.name(), definition, body);
  }

  /** Its first column counts the rounds, so that it ends. */
  static LogicalPlan recursiveUnion(PlanDraw draw) {
    LogicalPlan seed = draw.input();
    Array<NamedExpression> carried = Array.narrow(seed.output().take(2));
    LogicalPlan anchor =
        new Project(carried.prepend(draw.ids().alias(Literal.of(0), "round")), seed);
    int id = draw.ids().nextId();
    LogicalPlan previous = new RecursiveRef(id, freshColumns(draw, anchor));
    Column round = previous.output().head();
    LogicalPlan unfinished =
        new Filter(
            Expressions.compare(Operator.LESS, round, Literal.of(RECURSION_DEPTH)), previous);
    PlanDraw inStep =
        new PlanDraw(draw, draw.workshop(), draw.surroundings().inSubquery(Array.empty()), 0);
    LogicalPlan source =
        draw.percent(50)
            ? unfinished
            : inStep.wrap(
                join -> JoinNodes.join(join, join.oneOf(JoinType.INNER, JoinType.LEFT)),
                unfinished);
    Array<Expression> next =
        carried
            .map(column -> inStep.over(source).ownLeaf(column.type()))
            .prepend(Builtins.call("+", round, Literal.of(1)));
    LogicalPlan step = new Project(next.map(draw::alias), source);
    return new RecursiveUnion(
        id,
        draw.percent(60),
        RecursiveUnion.DEFAULT_MAX_LEVELS,
        anchor,
        step,
        freshColumns(draw, anchor));
  }

  /** An input with another's types; often a near copy, since rules look for what branches share. */
  private static LogicalPlan inputLike(PlanDraw draw, LogicalPlan model) {
    if (draw.hasDemandedInput()) {
      return withTypes(draw, draw.input(), model.output().map(Column::type));
    }
    LogicalPlan input =
        draw.percent(35) && PlanTables.nodeCount(model) <= 4
            ? Renumbering.copy(keepsColumns(model) ? model.children().head() : model, draw.ids())
            : withTypes(draw, draw.input(), model.output().map(Column::type));
    return switch (draw.below(10)) {
      case 0, 1, 2 -> draw.wrap(RowNodes::filter, input);
      case 3 -> new Distinct(input);
      case 4 -> draw.wrap(RowNodes::limit, input);
      default -> input;
    };
  }

  private static boolean keepsColumns(LogicalPlan node) {
    return node instanceof UnaryPlan unary && unary.child().output().equals(node.output());
  }

  /** The plan if it has these types, or else a projection of it that has. */
  static LogicalPlan withTypes(PlanDraw draw, LogicalPlan plan, Array<DataType> types) {
    if (plan.output().map(Column::type).equals(types)) {
      return plan;
    }
    List<NamedExpression> items = new ArrayList<>();
    for (DataType type : types) {
      ExpressionDraw terms = draw.over(plan);
      Expression value = draw.percent(80) ? terms.ownLeaf(type) : terms.of(type);
      items.add(
          value instanceof Column column
                  && plan.outputSet().contains(column)
                  && !items.contains(column)
              ? column
              : draw.alias(value));
    }
    return new Project(Array.ofAll(items), plan);
  }

  private static Array<Column> freshColumns(PlanDraw draw, LogicalPlan model) {
    return model.output().map(draw.ids()::freshLike);
  }
}
