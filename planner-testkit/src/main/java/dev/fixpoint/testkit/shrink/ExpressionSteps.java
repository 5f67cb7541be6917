package dev.fixpoint.testkit.shrink;

import dev.fixpoint.cast.Casts;
import dev.fixpoint.compare.rows.PlanTables;
import dev.fixpoint.expr.AggregateCall;
import dev.fixpoint.expr.Alias;
import dev.fixpoint.expr.And;
import dev.fixpoint.expr.Case;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.Connective;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Expressions;
import dev.fixpoint.expr.GeneratorCall;
import dev.fixpoint.expr.Lambda;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.Operator;
import dev.fixpoint.expr.Or;
import dev.fixpoint.expr.SortOrder;
import dev.fixpoint.expr.WindowCall;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.DataTypes;
import io.vavr.collection.Array;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** The steps that replace an expression by a part of it, a column or a constant. */
final class ExpressionSteps {
  private ExpressionSteps() {}

  static Iterable<Supplier<LogicalPlan>> simpler(LogicalPlan plan) {
    List<Supplier<LogicalPlan>> steps = new ArrayList<>();
    for (LogicalPlan node : PlanTables.nodes(plan)) {
      Array<Column> columns = node.children().flatMap(LogicalPlan::output);
      for (Expression part : node.expressions().flatMap(root -> root.collect(Expression.class))) {
        for (Expression replacement : simpler(part, columns)) {
          steps.add(
              () ->
                  Grafting.replace(
                      plan, node, node.mapExpressions(root -> replace(root, part, replacement))));
        }
      }
    }
    return steps;
  }

  /** Equal parts are replaced together, since a rule may fire only while they are equal. */
  private static Expression replace(Expression root, Expression part, Expression replacement) {
    return root.equals(part)
        ? replacement
        : root.mapChildren(child -> replace(child, part, replacement));
  }

  private static Array<Expression> simpler(Expression part, Array<Column> columns) {
    if (part instanceof AggregateCall call) {
      return Array.of(call.withFilter(Literal.TRUE));
    } else if (part instanceof WindowCall call) {
      return NodeSteps.omissions(call.partitionBy())
          .map(keys -> new WindowCall(call.function(), keys, call.orderBy(), call.frame()));
    } else if (part.size() == 1
        || part instanceof Alias
        || part instanceof SortOrder
        || part instanceof GeneratorCall
        || part instanceof Lambda) {
      return Array.empty();
    }
    return part.children()
        .flatMap(child -> child.children().prepend(child))
        .appendAll(columns)
        .appendAll(constants(part))
        .appendAll(withoutOperand(part))
        .filter(other -> other.type().equals(part.type()) && !Lambda.hasFreeVariable(other))
        .distinct();
  }

  private static Array<Expression> constants(Expression part) {
    DataType type = part.type();
    Array<Expression> numbers =
        Casts.canCast(DataTypes.INT, type)
            ? Array.of(1, 0)
                .map(
                    number ->
                        new Literal(Casts.tryCast(Literal.of(number), type).constantValue(), type))
            : Array.empty();
    return numbers.append(Literal.nullOf(type));
  }

  private static Array<Expression> withoutOperand(Expression part) {
    Array<Expression> operands = part.children();
    if (part instanceof Connective) {
      return NodeSteps.omissions(operands)
          .map(rest -> part instanceof And ? And.of(rest) : Or.of(rest));
    } else if (part instanceof Case choice && choice.branchCount() > 1) {
      return Array.tabulate(
          choice.branchCount(), i -> new Case(operands.removeAt(2 * i).removeAt(2 * i)));
    } else if (part.is(Operator.IN) && operands.size() > 2) {
      return NodeSteps.omissions(operands.tail())
          .map(list -> Expressions.in(operands.head(), list));
    } else if (part.is(Operator.COALESCE) && operands.size() > 2) {
      return NodeSteps.omissions(operands).map(Expressions::coalesce);
    }
    return Array.empty();
  }
}
