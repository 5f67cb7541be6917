package dev.fixpoint.unresolved;

import dev.fixpoint.diagnostic.Span;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.NodeWriter;
import io.vavr.collection.Array;
import io.vavr.control.Option;

/** CASE. With an operand, each branch's condition is a value to compare it with. */
public final class UnresolvedCase extends UnresolvedExpression {
  private final Option<Expression> operand;
  private final Array<Expression> branches;
  private final Option<Expression> otherwise;

  /** The branches are each one's condition and result in turn. */
  public UnresolvedCase(
      Option<Expression> operand,
      Array<Expression> branches,
      Option<Expression> otherwise,
      Span span) {
    super(branches.prependAll(operand).appendAll(otherwise), span);
    this.operand = operand;
    this.branches = branches;
    this.otherwise = otherwise;
  }

  public Option<Expression> operand() {
    return operand;
  }

  public int branchCount() {
    return branches.size() / 2;
  }

  public Expression condition(int branch) {
    return branches.get(2 * branch);
  }

  public Expression result(int branch) {
    return branches.get(2 * branch + 1);
  }

  public Option<Expression> otherwise() {
    return otherwise;
  }

  @Override
  protected Expression copy(Array<Expression> children) {
    Slices slices = new Slices(children);
    return new UnresolvedCase(
        slices.next(operand), slices.next(branches), slices.next(otherwise), span());
  }

  @Override
  protected Object details() {
    return operand.isDefined();
  }

  @Override
  protected void write(NodeWriter out) {
    out.text("CASE");
    operand.forEach(value -> out.text(" ").expression(value));
    for (int i = 0; i < branchCount(); i++) {
      out.text(" WHEN ").expression(condition(i)).text(" THEN ").expression(result(i));
    }
    otherwise.forEach(value -> out.text(" ELSE ").expression(value));
    out.text(" END");
  }
}
