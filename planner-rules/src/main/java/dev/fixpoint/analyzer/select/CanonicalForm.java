package dev.fixpoint.analyzer.select;

import dev.fixpoint.expr.ColumnIds;
import dev.fixpoint.expr.Connective;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.NodeWriter;
import dev.fixpoint.expr.Operator;
import dev.fixpoint.plan.Renumbering;
import dev.fixpoint.plan.Subquery;
import dev.fixpoint.type.DataType;
import io.vavr.collection.Array;

/**
 * A form in which expressions are equal if they differ only in the order of commutative operands,
 * or in the ids inside their subqueries. It serves as a key, and is never put into a plan.
 */
final class CanonicalForm {
  private static final int FIRST_STAND_IN_ID = 1 << 30;

  private CanonicalForm() {}

  static Expression of(Expression expression) {
    return expression.children().isEmpty() && !(expression instanceof Subquery)
        ? expression
        : expression.transformUp(CanonicalForm::node);
  }

  private static Expression node(Expression node) {
    if (node instanceof Subquery) {
      return new Opaque(Renumbering.copy(node, new ColumnIds(FIRST_STAND_IN_ID)), node.type());
    }
    boolean commutes =
        node instanceof Connective
            || node.is(Operator.ADD)
            || node.is(Operator.MULTIPLY)
            || node.is(Operator.EQUAL)
            || node.is(Operator.NULL_SAFE_EQUAL);
    return commutes ? node.withChildren(node.children().sortBy(Expression::hashCode)) : node;
  }

  /** Hides a renumbered subquery, whose far-off ids would make any set of columns huge. */
  private static final class Opaque extends Expression {
    private final Expression subquery;
    private final DataType type;

    Opaque(Expression subquery, DataType type) {
      super(0, Array.empty());
      this.subquery = subquery;
      this.type = type;
    }

    @Override
    public DataType type() {
      return type;
    }

    @Override
    protected Expression copy(Array<Expression> children) {
      return this;
    }

    @Override
    protected Object details() {
      return subquery;
    }

    @Override
    protected void write(NodeWriter out) {
      out.expression(subquery);
    }
  }
}
