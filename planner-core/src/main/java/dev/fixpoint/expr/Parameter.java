package dev.fixpoint.expr;

import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.tree.TraitSet;
import dev.fixpoint.type.DataType;
import io.vavr.collection.Array;
import org.jspecify.annotations.Nullable;

/** A parameter marker without a value, in a query that was described or prepared. */
public final class Parameter extends Expression {
  private final String name;
  private final DataType type;

  /** A positional parameter is named by its 1-based position. */
  public Parameter(String name, DataType type) {
    super(TraitSet.of(Trait.KNOWN_AT_RUN_TIME), Array.empty());
    this.name = name;
    this.type = type;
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
    throw new SqlException("UNBOUND_SQL_PARAMETER", "the parameter " + this + " has no value");
  }

  @Override
  protected Expression copy(Array<Expression> children) {
    return this;
  }

  @Override
  protected Object details() {
    return new Details(name, type);
  }

  @Override
  protected void write(NodeWriter out) {
    out.text(":").text(name);
  }
}
