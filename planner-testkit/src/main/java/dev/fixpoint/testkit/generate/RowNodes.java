package dev.fixpoint.testkit.generate;

import dev.fixpoint.builtin.Builtins;
import dev.fixpoint.expr.And;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Expressions;
import dev.fixpoint.expr.GeneratorCall;
import dev.fixpoint.expr.NamedExpression;
import dev.fixpoint.expr.SortOrder;
import dev.fixpoint.plan.Aggregate;
import dev.fixpoint.plan.Filter;
import dev.fixpoint.plan.Generate;
import dev.fixpoint.plan.GroupingSets;
import dev.fixpoint.plan.JoinPlan;
import dev.fixpoint.plan.Limit;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Project;
import dev.fixpoint.plan.Relation;
import dev.fixpoint.plan.Repartition;
import dev.fixpoint.plan.Sort;
import dev.fixpoint.plan.Window;
import io.vavr.collection.Array;

/** Generates the nodes that filter, compute, order, cut and multiply the rows of one input. */
final class RowNodes {
  private RowNodes() {}

  static LogicalPlan filter(PlanDraw draw) {
    LogicalPlan child = draw.input();
    if (draw.percent(computesColumns(child) ? 55 : 22)) {
      return new Filter(testOfLastColumn(draw, child), child);
    }
    return new Filter(
        And.of(Array.fill(draw.oneOf(1, 1, 1, 1, 2, 2, 3), () -> conjunct(draw, child.output()))),
        child);
  }

  /**
   * The last columns are a rank, an aggregate or a join's right side, which queries test in a few
   * set ways.
   */
  private static Expression testOfLastColumn(PlanDraw draw, LogicalPlan child) {
    Column column = draw.pick(child.output().takeRight(draw.oneOf(1, 1, 2)));
    return draw.percent(child instanceof JoinPlan ? 50 : 10)
        ? draw.oneOf(Expressions.isNull(column), Expressions.isNotNull(column))
        : Expressions.compare(
            PredicateForms.comparison(draw), column, draw.over().literal(column.type(), 0));
  }

  /** Most name a single column, since where a condition may go depends on what it names. */
  static Expression conjunct(PlanDraw draw, Array<Column> columns) {
    ExpressionDraw terms = draw.over(draw.percent(55) ? Array.of(draw.pick(columns)) : columns);
    return terms.allowsSubquery() && draw.percent(12)
        ? Subqueries.predicate(terms)
        : terms.predicate();
  }

  static LogicalPlan project(PlanDraw draw) {
    LogicalPlan child = draw.input();
    Array<NamedExpression> kept =
        Array.narrow(
            draw.percent(25)
                ? child.output().take(draw.between(1, 2))
                : draw.some(child.output(), draw.oneOf(30, 60, 100)));
    int computed = kept.isEmpty() ? draw.between(1, 2) : draw.oneOf(0, 0, 1, 1, 2);
    Array<NamedExpression> items =
        kept.appendAll(
            Array.fill(
                computed,
                () ->
                    draw.alias(
                        computesColumns(child) && draw.percent(50)
                            ? ofLastColumns(draw, child)
                            : item(draw.over(child)))));
    return new Project(draw.percent(25) ? items.reverse() : items, child);
  }

  /**
   * Several expressions side by side over a table, so that each one's value shows in the result.
   */
  static LogicalPlan computation(PlanDraw draw) {
    LogicalPlan child =
        draw.percent(draw.workshop().vocabulary().favoursMaps() ? 60 : 5)
            ? Relation.of(Tables.withMaps(), draw.ids())
            : LeafNodes.relation(draw);
    return new Project(
        Array.fill(draw.between(1, 4), () -> draw.alias(computed(draw.over(child)))), child);
  }

  private static Expression computed(ExpressionDraw terms) {
    return switch (terms.below(terms.allowsChance() ? 11 : 10)) {
      case 10 -> ValueForms.twoChances(terms);
      case 0, 1 -> PredicateForms.compareOperation(terms);
      case 2 -> PredicateForms.compareCast(terms);
      case 3, 4, 5 -> terms.predicate();
      default -> terms.any();
    };
  }

  private static Expression item(ExpressionDraw terms) {
    int kind = terms.below(100);
    if (kind < 7 && terms.allowsChance()) {
      return Builtins.call("rand");
    }
    if (kind >= 90 && terms.allowsSubquery()) {
      return Subqueries.value(terms);
    }
    return kind >= 70 ? terms.predicate() : terms.any();
  }

  static LogicalPlan sort(PlanDraw draw) {
    LogicalPlan child = draw.input();
    return new Sort(
        draw.percent(25)
            ? child.output().map(column -> order(draw, column))
            : sortKeys(draw, child),
        child);
  }

  static Array<SortOrder> sortKeys(PlanDraw draw, LogicalPlan child) {
    return Array.fill(draw.oneOf(1, 1, 2), () -> order(draw, draw.over(child).key()));
  }

  static SortOrder order(PlanDraw draw, Expression key) {
    boolean ascending = draw.percent(60);
    return new SortOrder(key, ascending, draw.percent(75) == ascending);
  }

  static LogicalPlan limit(PlanDraw draw) {
    boolean sorts = !draw.hasDemandedInput() && draw.percent(40);
    LogicalPlan child = sorts ? draw.wrap(RowNodes::sort, draw.input()) : draw.input();
    long count =
        draw.percent(85)
            ? Constants.size(draw.oneOf(1, 1, 1, 2, 2, 3), draw.workshop().vocabulary(), draw)
            : draw.oneOf(0L, 0L, 10L, (long) Integer.MAX_VALUE, Limit.ALL, Limit.ALL);
    return new Limit(
        count, count == Limit.ALL || draw.percent(30) ? draw.oneOf(1, 1, 2) : 0, child);
  }

  static LogicalPlan repartition(PlanDraw draw) {
    LogicalPlan child = draw.input();
    return new Repartition(Array.of(draw.pick(child.output())), child);
  }

  static LogicalPlan generate(PlanDraw draw) {
    LogicalPlan child = draw.input();
    Expression array = draw.over(child).of(Domain.INTS);
    GeneratorCall generator =
        ((GeneratorCall) Builtins.call(draw.oneOf("explode", "explode", "posexplode"), array))
            .withOuter(draw.percent(35));
    return new Generate(
        generator,
        generator.type().fields().map(field -> draw.ids().fresh(field.name(), field.type())),
        child);
  }

  private static boolean computesColumns(LogicalPlan node) {
    return node instanceof Aggregate || node instanceof GroupingSets || node instanceof Window;
  }

  /** As in {@code sum(a) / count(*)}. */
  private static Expression ofLastColumns(PlanDraw draw, LogicalPlan child) {
    Array<Column> last = child.output().takeRight(2);
    return last.size() == 2 && last.forAll(column -> column.type().isNumeric())
        ? Builtins.call(draw.oneOf("+", "+", "-", "*", "/", "=", ">"), last.head(), last.last())
        : draw.over(last).any();
  }
}
