package dev.fixpoint.unresolved;

import dev.fixpoint.catalog.ReadOptions;
import dev.fixpoint.diagnostic.Span;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.NodeWriter;
import dev.fixpoint.plan.LogicalPlan;
import io.vavr.collection.Array;
import io.vavr.control.Option;

/** The name of a table, a view or a common table expression, with how it is to be read. */
public final class UnresolvedRelation extends UnresolvedPlan {
  private final Array<String> parts;
  private final ReadOptions read;

  public UnresolvedRelation(Array<String> parts, Span span) {
    this(parts, ReadOptions.NONE, Option.none(), span);
  }

  /** The timestamp is that of TIMESTAMP AS OF, which only analysis can compute. */
  public UnresolvedRelation(
      Array<String> parts, ReadOptions read, Option<Expression> timestamp, Span span) {
    super(Array.empty(), timestamp.toArray(), span);
    this.parts = parts;
    this.read = read;
  }

  public Array<String> nameParts() {
    return parts;
  }

  /** The version and the options. */
  public ReadOptions read() {
    return read;
  }

  public Option<Expression> timestamp() {
    return expressions().headOption();
  }

  @Override
  protected LogicalPlan copy(Array<LogicalPlan> children, Array<Expression> expressions) {
    return new UnresolvedRelation(parts, read, expressions.headOption(), span());
  }

  @Override
  protected void write(NodeWriter out) {
    out.text(Names.qualified(parts));
    timestamp().forEach(instant -> out.text(" TIMESTAMP AS OF ").expression(instant));
    out.text(read.isEmpty() ? "" : " " + read);
  }
}
