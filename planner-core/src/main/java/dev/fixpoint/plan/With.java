package dev.fixpoint.plan;

import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.ColumnSet;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.NodeWriter;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.tree.TraitSet;
import io.vavr.collection.Array;

/**
 * Defines one CTE for its body, whose rows it gives. The definition is computed at most once each
 * time that this node is, and every {@link CteRef} sees the same rows. Inside a subquery it may be
 * correlated, and its uses then depend on the outer row without showing it.
 */
public final class With extends LogicalPlan {
  private final int id;
  private final String name;

  public With(int id, String name, LogicalPlan definition, LogicalPlan body) {
    super(TraitSet.of(Trait.WITH), Array.of(definition, body), Array.empty());
    this.id = id;
    this.name = name;
  }

  public int id() {
    return id;
  }

  public String name() {
    return name;
  }

  public LogicalPlan definition() {
    return children().get(0);
  }

  public LogicalPlan body() {
    return children().get(1);
  }

  public With with(LogicalPlan definition, LogicalPlan body) {
    return definition == definition() && body == body()
        ? this
        : new With(id, name, definition, body);
  }

  @Override
  protected LogicalPlan copy(Array<LogicalPlan> children, Array<Expression> expressions) {
    return new With(id, name, children.get(0), children.get(1));
  }

  @Override
  protected Array<Column> computeOutput() {
    return body().output();
  }

  @Override
  ColumnSet computeOutputSet() {
    return body().outputSet();
  }

  @Override
  protected void write(NodeWriter out) {
    out.text(name).text("#").number(id);
  }

  @Override
  protected Object details() {
    return detailsOf(id);
  }
}
