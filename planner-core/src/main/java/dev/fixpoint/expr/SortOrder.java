package dev.fixpoint.expr;

import dev.fixpoint.tree.TraitSet;
import dev.fixpoint.type.DataType;
import io.vavr.collection.Array;
import org.jspecify.annotations.Nullable;

/** A key to order rows by. */
public final class SortOrder extends Expression {
  private final boolean ascending;
  private final boolean nullsFirst;

  public SortOrder(Expression key, boolean ascending, boolean nullsFirst) {
    super(TraitSet.NONE, Array.of(key));
    this.ascending = ascending;
    this.nullsFirst = nullsFirst;
  }

  /** With NULL first, as ASC has it. */
  public static SortOrder ascending(Expression key) {
    return new SortOrder(key, true, true);
  }

  /** With NULL last, as DESC has it. */
  public static SortOrder descending(Expression key) {
    return new SortOrder(key, false, false);
  }

  public Expression key() {
    return children().get(0);
  }

  public boolean isAscending() {
    return ascending;
  }

  public boolean nullsFirst() {
    return nullsFirst;
  }

  public SortOrder withKey(Expression key) {
    return key == key() ? this : new SortOrder(key, ascending, nullsFirst);
  }

  /** Orders two values of the key. */
  public int compare(@Nullable Object left, @Nullable Object right) {
    boolean natural = (left == null || right == null) ? nullsFirst : ascending;
    return natural ? type().compareNullsFirst(left, right) : type().compareNullsFirst(right, left);
  }

  @Override
  public DataType type() {
    return key().type();
  }

  @Override
  public @Nullable Object evaluate(Environment environment) {
    return key().evaluate(environment);
  }

  @Override
  protected Expression copy(Array<Expression> children) {
    return withKey(children.get(0));
  }

  @Override
  protected Object details() {
    return new Details(ascending, nullsFirst);
  }

  @Override
  protected void write(NodeWriter out) {
    out.expression(key()).text(ascending ? " ASC" : " DESC");
    if (nullsFirst != ascending || out.isForNames()) {
      out.text(nullsFirst ? " NULLS FIRST" : " NULLS LAST");
    }
  }
}
