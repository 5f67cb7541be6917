package dev.fixpoint.unresolved;

import dev.fixpoint.diagnostic.Span;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.NodeWriter;
import dev.fixpoint.plan.LogicalPlan;
import io.vavr.control.Option;

/** LIMIT, OFFSET or both. With neither it is LIMIT ALL. */
public final class UnresolvedLimit extends UnresolvedUnaryPlan {
  private final Option<Expression> limit;
  private final Option<Expression> offset;

  public UnresolvedLimit(
      Option<Expression> limit, Option<Expression> offset, LogicalPlan child, Span span) {
    super(child, limit.toArray().appendAll(offset), span);
    this.limit = limit;
    this.offset = offset;
  }

  public Option<Expression> limit() {
    return limit;
  }

  public Option<Expression> offset() {
    return offset;
  }

  @Override
  public String kind() {
    return "Limit";
  }

  @Override
  LogicalPlan copy(LogicalPlan child, Slices expressions) {
    return new UnresolvedLimit(expressions.next(limit), expressions.next(offset), child, span());
  }

  @Override
  protected void write(NodeWriter out) {
    if (limit.isDefined()) {
      out.expression(limit.get());
    } else {
      out.text("ALL");
    }
    offset.forEach(rows -> out.text(" OFFSET ").expression(rows));
  }
}
