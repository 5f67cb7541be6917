package dev.fixpoint.plan;

import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.NodeWriter;
import io.vavr.collection.Array;

/**
 * A hint of a SELECT. A join hint, such as BROADCAST, stands over each FROM item that it names, and
 * has no arguments. Any other stands over its SELECT, below the ORDER BY.
 */
public final class Hint extends Advice {
  private final String name;

  public Hint(String name, Array<Expression> arguments, LogicalPlan child) {
    super(child, arguments);
    this.name = name;
  }

  /** In capitals. */
  public String name() {
    return name;
  }

  /** Columns of the child, integers, and as strings whatever else was written. */
  public Array<Expression> arguments() {
    return expressions();
  }

  @Override
  LogicalPlan copy(LogicalPlan child, Array<Expression> expressions) {
    return new Hint(name, expressions, child);
  }

  @Override
  protected void write(NodeWriter out) {
    if (arguments().isEmpty()) {
      out.text(name);
    } else {
      out.call(name, arguments());
    }
  }

  @Override
  protected Object details() {
    return detailsOf(name);
  }
}
