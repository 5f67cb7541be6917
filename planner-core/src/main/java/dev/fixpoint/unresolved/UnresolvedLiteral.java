package dev.fixpoint.unresolved;

import dev.fixpoint.diagnostic.Span;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.NodeWriter;
import dev.fixpoint.settings.Settings;
import io.vavr.collection.Array;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A constant at its place in the text. */
public final class UnresolvedLiteral extends UnresolvedExpression {
  private final Literal literal;
  private final @Nullable Function<ZoneId, Literal> reader;

  public UnresolvedLiteral(Literal literal, Span span) {
    super(Array.empty(), span);
    this.literal = literal;
    this.reader = null;
  }

  /**
   * A literal whose value may depend on the session's zone, like {@code TIMESTAMP '2024-03-10'}.
   */
  public UnresolvedLiteral(Function<ZoneId, Literal> reader, Span span) {
    super(Array.empty(), span);
    this.literal = reader.apply(ZoneOffset.UTC);
    this.reader = reader;
  }

  /** Its value in UTC. */
  public Literal literal() {
    return literal;
  }

  public Literal under(Settings settings) {
    return reader == null || settings.isUtc() ? literal : reader.apply(settings.zone());
  }

  @Override
  protected Expression copy(Array<Expression> children) {
    return this;
  }

  @Override
  protected Object details() {
    return literal;
  }

  @Override
  protected void write(NodeWriter out) {
    out.expression(literal);
  }
}
