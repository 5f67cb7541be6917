package dev.fixpoint.plan;

import dev.fixpoint.expr.Call;
import dev.fixpoint.expr.Cast;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.Connective;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Expressions;
import dev.fixpoint.expr.LambdaVariable;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.Operator;
import dev.fixpoint.expr.Parameter;
import dev.fixpoint.expr.RoutineCall;
import dev.fixpoint.tree.TreeNode;
import io.vavr.collection.Array;
import java.util.List;

/** Puts the operands of a commutative expression into an order that is the same in every run. */
final class OperandOrder {
  private OperandOrder() {}

  static Expression sorted(Expression node) {
    Array<Expression> operands = node.children();
    if (node instanceof Connective) {
      // Which rows a random operand is drawn for depends on the operands before it.
      return node.isDeterministic()
          ? node.withChildren(operands.sorted(OperandOrder::compare))
          : node;
    }
    if (!(node instanceof Call call)) {
      return node;
    }
    if (call.is(Operator.IN)) {
      return call.withArguments(
          operands.tail().sorted(OperandOrder::compare).prepend(operands.head()));
    }
    boolean isComparison = call.operator().isComparison() || call.is(Operator.NULL_SAFE_EQUAL);
    if (!(isComparison || commutes(call)) || compare(operands.head(), operands.last()) <= 0) {
      return call;
    }
    return isComparison
        ? Expressions.compare(call.operator().mirrored(), operands.last(), operands.head())
        : call.withArguments(operands.reverse());
  }

  private static boolean commutes(Call call) {
    return call.id().isBuiltin()
        && call.type().isNumeric()
        && List.of("+", "*", "&", "|", "^").contains(call.id().name());
  }

  /** Two that differ in a detail which is not looked at may tie, and then keep their order. */
  private static int compare(TreeNode<?> left, TreeNode<?> right) {
    int order = Integer.compare(left.size(), right.size());
    if (order == 0) {
      order = headOf(left).compareTo(headOf(right));
    }
    if (order != 0) {
      return order;
    }
    Array<? extends TreeNode<?>> first = partsOf(left);
    Array<? extends TreeNode<?>> second = partsOf(right);
    order = Integer.compare(first.size(), second.size());
    for (int i = 0; order == 0 && i < first.size(); i++) {
      order = compare(first.get(i), second.get(i));
    }
    return order;
  }

  private static String headOf(TreeNode<?> node) {
    String kind = node.getClass().getSimpleName();
    if (node instanceof Column column) {
      return kind + column.id();
    } else if (node instanceof LambdaVariable variable) {
      return kind + variable.slot();
    } else if (node instanceof RoutineCall call) {
      return kind + call.id();
    } else if (node instanceof Cast cast) {
      return kind + cast.type();
    } else if (node instanceof Relation relation) {
      return kind + relation.table().name();
    }
    return node instanceof Literal || node instanceof Parameter ? kind + node : kind;
  }

  private static Array<? extends TreeNode<?>> partsOf(TreeNode<?> node) {
    Array<TreeNode<?>> children = Array.narrow(node.children());
    if (node instanceof Subquery subquery) {
      return children.append(subquery.plan());
    }
    return node instanceof LogicalPlan plan ? children.appendAll(plan.expressions()) : children;
  }
}
