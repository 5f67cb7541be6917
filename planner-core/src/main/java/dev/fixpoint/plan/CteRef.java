package dev.fixpoint.plan;

import dev.fixpoint.expr.Alias;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.NodeWriter;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.tree.TraitSet;
import io.vavr.collection.Array;

/** Reads the CTE of an enclosing {@link With}, or some of its columns. */
public final class CteRef extends LogicalPlan {
  private final int cteId;
  private final String name;
  private final Array<Column> columns;
  private final Array<Column> sources;

  /** Each of the columns takes the value of the definition's column at its position in sources. */
  public CteRef(int cteId, String name, Array<Column> columns, Array<Column> sources) {
    super(TraitSet.of(Trait.CTE_REF), Array.empty(), Array.empty());
    this.cteId = cteId;
    this.name = name;
    this.columns = columns;
    this.sources = sources;
  }

  public int cteId() {
    return cteId;
  }

  public String name() {
    return name;
  }

  public Array<Column> sources() {
    return sources;
  }

  @Override
  public Array<Column> declaredColumns() {
    return columns;
  }

  @Override
  public LogicalPlan withDeclaredColumns(Array<Column> replacements) {
    return new CteRef(cteId, name, replacements, sources);
  }

  @Override
  protected LogicalPlan copy(Array<LogicalPlan> children, Array<Expression> expressions) {
    return this;
  }

  @Override
  protected Array<Column> computeOutput() {
    return columns;
  }

  @Override
  protected void write(NodeWriter out) {
    out.text(name)
        .text("#")
        .number(cteId)
        .text(" ")
        .list(columns.zipWith(sources, (column, source) -> new Alias(source, column)));
  }

  @Override
  protected Object details() {
    return detailsOf(cteId, sources);
  }
}
