package dev.fixpoint.unresolved;

import dev.fixpoint.diagnostic.Span;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.NodeWriter;
import dev.fixpoint.plan.LogicalPlan;
import io.vavr.collection.Array;

/** {@code PIVOT (aggregates FOR columns IN (values))}. Aggregates and values may have aliases. */
public final class UnresolvedPivot extends UnresolvedUnaryPlan {
  private final Array<Expression> aggregates;
  private final Array<UnresolvedAttribute> columns;
  private final Array<Expression> values;

  public UnresolvedPivot(
      Array<Expression> aggregates,
      Array<UnresolvedAttribute> columns,
      Array<Expression> values,
      LogicalPlan child,
      Span span) {
    super(child, aggregates.appendAll(columns).appendAll(values), span);
    this.aggregates = aggregates;
    this.columns = columns;
    this.values = values;
  }

  public Array<Expression> aggregates() {
    return aggregates;
  }

  public Array<UnresolvedAttribute> columns() {
    return columns;
  }

  /** For several columns, each value is a struct. */
  public Array<Expression> values() {
    return values;
  }

  @Override
  public String kind() {
    return "Pivot";
  }

  @Override
  LogicalPlan copy(LogicalPlan child, Slices expressions) {
    return new UnresolvedPivot(
        expressions.next(aggregates),
        expressions.next(columns),
        expressions.next(values),
        child,
        span());
  }

  @Override
  protected void write(NodeWriter out) {
    out.list(aggregates).text(" FOR ").list(columns).text(" IN ").list(values);
  }
}
