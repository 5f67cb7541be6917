package dev.fixpoint.expr;

import dev.fixpoint.tree.Trait;
import dev.fixpoint.tree.TraitSet;
import dev.fixpoint.type.DataType;
import io.vavr.collection.Array;
import org.jspecify.annotations.Nullable;

/**
 * A column of a plan, and a reference to it. Its id is unique in the plan and the same in every
 * run, and alone decides equality. A correlated reference is a column not produced below its use.
 */
public final class Column extends NamedExpression {
  private final int id;
  private final String name;
  private final DataType type;

  /** For a column that a rule adds to a plan, use {@link ColumnIds#fresh} instead. */
  public Column(int id, String name, DataType type) {
    super(TraitSet.of(Trait.COLUMN), type);
    this.id = id;
    this.name = name;
    this.type = type;
  }

  public int id() {
    return id;
  }

  public String name() {
    return name;
  }

  @Override
  public DataType type() {
    return type;
  }

  @Override
  public Column column() {
    return this;
  }

  @Override
  public Expression expression() {
    return this;
  }

  @Override
  public @Nullable Object evaluate(Environment environment) {
    return environment.valueOf(this);
  }

  @Override
  protected void addOwnReferences(ColumnSet.Builder found) {
    found.add(id);
  }

  @Override
  protected Expression copy(Array<Expression> children) {
    return this;
  }

  @Override
  protected Object details() {
    return id;
  }

  @Override
  protected void write(NodeWriter out) {
    out.text(name);
    if (!out.isForNames()) {
      out.text("#").number(id);
    }
  }
}
