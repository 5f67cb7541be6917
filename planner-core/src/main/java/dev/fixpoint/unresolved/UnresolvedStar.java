package dev.fixpoint.unresolved;

import dev.fixpoint.diagnostic.Span;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.NodeWriter;
import io.vavr.collection.Array;
import java.util.List;

/** {@code *}, {@code t.*} or {@code s.*}, perhaps with EXCEPT. */
public final class UnresolvedStar extends UnresolvedExpression {
  private final Array<String> qualifier;
  private final Array<UnresolvedAttribute> except;

  public UnresolvedStar(Array<String> qualifier, Array<UnresolvedAttribute> except, Span span) {
    super(Array.empty(), span);
    this.qualifier = qualifier;
    this.except = except;
  }

  /** The table or the struct to expand; empty for all columns. */
  public Array<String> qualifier() {
    return qualifier;
  }

  /** The columns and the nested fields to leave out. */
  public Array<UnresolvedAttribute> except() {
    return except;
  }

  @Override
  protected Expression copy(Array<Expression> children) {
    return this;
  }

  @Override
  protected Object details() {
    return List.of(qualifier, except);
  }

  @Override
  protected void write(NodeWriter out) {
    out.text(Names.qualified(qualifier)).text(qualifier.isEmpty() ? "*" : ".*");
    if (!except.isEmpty()) {
      out.call(" EXCEPT ", except);
    }
  }
}
