package dev.fixpoint.unresolved;

import dev.fixpoint.diagnostic.Span;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.NodeWriter;
import dev.fixpoint.plan.LogicalPlan;
import io.vavr.collection.Array;
import io.vavr.control.Option;

/** DELETE. */
public final class UnresolvedDelete extends UnresolvedPlan {
  private final TargetName target;

  public UnresolvedDelete(TargetName target, Option<Expression> condition, Span span) {
    super(Array.empty(), condition.toArray(), span);
    this.target = target;
  }

  public TargetName target() {
    return target;
  }

  public Option<Expression> condition() {
    return expressions().headOption();
  }

  @Override
  protected LogicalPlan copy(Array<LogicalPlan> children, Array<Expression> expressions) {
    return new UnresolvedDelete(target, expressions.headOption(), span());
  }

  @Override
  protected void write(NodeWriter out) {
    target.write(out);
    condition().forEach(where -> out.text(" WHERE ").expression(where));
  }
}
