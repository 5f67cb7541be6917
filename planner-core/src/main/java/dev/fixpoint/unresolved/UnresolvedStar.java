package dev.fixpoint.unresolved;

import dev.fixpoint.diagnostic.Span;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.NodeWriter;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.List;

/** {@code *}, {@code t.*} or {@code s.*}, perhaps with EXCEPT. */
public final class UnresolvedStar extends UnresolvedExpression {
  private final Array<String> qualifier;
  private final Array<UnresolvedAttribute> except;
  private final Option<String> pattern;

  public UnresolvedStar(Array<String> qualifier, Array<UnresolvedAttribute> except, Span span) {
    this(qualifier, except, Option.none(), span);
  }

  private UnresolvedStar(
      Array<String> qualifier,
      Array<UnresolvedAttribute> except,
      Option<String> pattern,
      Span span) {
    super(Array.empty(), span);
    this.pattern = pattern;
    this.qualifier = qualifier;
    this.except = except;
  }

  /** The columns whose whole names match a regular expression. */
  public static UnresolvedStar matching(Array<String> qualifier, String pattern, Span span) {
    return new UnresolvedStar(qualifier, Array.empty(), Option.some(pattern), span);
  }

  public Option<String> pattern() {
    return pattern;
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
    return List.of(qualifier, except, pattern);
  }

  @Override
  protected void write(NodeWriter out) {
    out.text(Names.qualified(qualifier)).text(qualifier.isEmpty() ? "*" : ".*");
    pattern.forEach(regex -> out.text(" MATCHING ").text(Names.quoted(regex)));
    if (!except.isEmpty()) {
      out.call(" EXCEPT ", except);
    }
  }
}
