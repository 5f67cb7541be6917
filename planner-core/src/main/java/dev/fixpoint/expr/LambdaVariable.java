package dev.fixpoint.expr;

import dev.fixpoint.tree.Trait;
import dev.fixpoint.tree.TraitSet;
import dev.fixpoint.type.DataType;
import io.vavr.collection.Array;
import org.jspecify.annotations.Nullable;

/**
 * A lambda's parameter. Its slot is the number of parameters declared around and before it, so
 * lambdas that differ only in their parameters' names are equal.
 */
public final class LambdaVariable extends Expression {
  private final int slot;
  private final String name;
  private final DataType type;

  public LambdaVariable(int slot, String name, DataType type) {
    super(TraitSet.of(Trait.LAMBDA_VARIABLE), Array.empty());
    this.slot = slot;
    this.name = name;
    this.type = type;
  }

  public int slot() {
    return slot;
  }

  public String name() {
    return name;
  }

  @Override
  public DataType type() {
    return type;
  }

  @Override
  public @Nullable Object evaluate(Environment environment) {
    return environment.lambdaVariable(slot);
  }

  @Override
  protected Expression copy(Array<Expression> children) {
    return this;
  }

  @Override
  protected Object details() {
    return new Details(slot, type);
  }

  @Override
  protected void write(NodeWriter out) {
    out.text(name);
  }
}
