package dev.fixpoint.unresolved;

import dev.fixpoint.diagnostic.Span;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.NodeWriter;
import dev.fixpoint.plan.LogicalPlan;
import io.vavr.collection.Array;

/** A call in FROM, such as {@code range(10)} or {@code explode(a)}. */
public final class UnresolvedTableFunction extends UnresolvedPlan {
  private final Array<String> nameParts;

  public UnresolvedTableFunction(Array<String> nameParts, Array<Expression> arguments, Span span) {
    super(Array.empty(), arguments, span);
    this.nameParts = nameParts;
  }

  public Array<String> nameParts() {
    return nameParts;
  }

  public Array<Expression> arguments() {
    return expressions();
  }

  @Override
  public String kind() {
    return "UnresolvedTableValuedFunction";
  }

  @Override
  protected LogicalPlan copy(Array<LogicalPlan> children, Array<Expression> expressions) {
    return new UnresolvedTableFunction(nameParts, expressions, span());
  }

  @Override
  protected void write(NodeWriter out) {
    out.call(Names.qualified(nameParts), arguments());
  }
}
