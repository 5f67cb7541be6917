package dev.fixpoint.unresolved;

import dev.fixpoint.diagnostic.Span;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.NodeWriter;
import dev.fixpoint.plan.LogicalPlan;
import io.vavr.collection.Array;
import io.vavr.control.Option;

/** UPDATE. */
public final class UnresolvedUpdate extends UnresolvedPlan {
  private final TargetName target;
  private final Array<UnresolvedAssignment> assignments;
  private final Option<Expression> condition;

  public UnresolvedUpdate(
      TargetName target,
      Array<UnresolvedAssignment> assignments,
      Option<Expression> condition,
      Span span) {
    super(Array.empty(), assignments.map(UnresolvedAssignment::value).appendAll(condition), span);
    this.target = target;
    this.assignments = assignments;
    this.condition = condition;
  }

  public TargetName target() {
    return target;
  }

  public Array<UnresolvedAssignment> assignments() {
    return assignments;
  }

  public Option<Expression> condition() {
    return condition;
  }

  @Override
  protected LogicalPlan copy(Array<LogicalPlan> children, Array<Expression> expressions) {
    Slices parts = new Slices(expressions);
    return new UnresolvedUpdate(
        target, UnresolvedAssignment.copy(assignments, parts), parts.next(condition), span());
  }

  @Override
  protected void write(NodeWriter out) {
    target.write(out);
    UnresolvedAssignment.write(assignments, out.text(" SET "));
    condition.forEach(where -> out.text(" WHERE ").expression(where));
  }
}
