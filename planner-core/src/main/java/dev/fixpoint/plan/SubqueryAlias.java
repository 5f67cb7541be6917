package dev.fixpoint.plan;

import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.NodeWriter;
import dev.fixpoint.tree.Trait;
import io.vavr.collection.Array;

/** Records the name under which a query knew its child. It changes nothing. */
public final class SubqueryAlias extends UnaryPlan {
  private final Array<String> name;

  public SubqueryAlias(Array<String> name, LogicalPlan child) {
    super(Trait.SUBQUERY_ALIAS, child, Array.empty());
    this.name = name;
  }

  public Array<String> name() {
    return name;
  }

  @Override
  LogicalPlan copy(LogicalPlan child, Array<Expression> expressions) {
    return new SubqueryAlias(name, child);
  }

  @Override
  protected void write(NodeWriter out) {
    out.text(String.join(".", name));
  }

  @Override
  protected Object details() {
    return detailsOf(name);
  }
}
