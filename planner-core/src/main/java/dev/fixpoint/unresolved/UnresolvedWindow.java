package dev.fixpoint.unresolved;

import dev.fixpoint.diagnostic.Span;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.NodeWriter;
import dev.fixpoint.expr.SortOrder;
import dev.fixpoint.expr.WindowFrame;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.List;

/** What follows OVER: the name of a window, or its partitioning, order and frame. */
public final class UnresolvedWindow extends UnresolvedExpression {
  /** One end of a frame; only PRECEDING and FOLLOWING have an offset. */
  public record Bound(WindowFrame.Side side, Option<Expression> offset) {}

  /** A frame. One that was written without BETWEEN ends at the current row. */
  public record Frame(WindowFrame.Unit unit, Bound start, Bound end) {}

  private final Option<String> reference;
  private final Array<Expression> partitionBy;
  private final Array<SortOrder> orderBy;
  private final Option<Frame> frame;

  public UnresolvedWindow(
      Array<Expression> partitionBy, Array<SortOrder> orderBy, Option<Frame> frame, Span span) {
    this(Option.none(), partitionBy, orderBy, frame, span);
  }

  private UnresolvedWindow(
      Option<String> reference,
      Array<Expression> partitionBy,
      Array<SortOrder> orderBy,
      Option<Frame> frame,
      Span span) {
    super(partitionBy.appendAll(orderBy).appendAll(offsetsOf(frame)), span);
    this.reference = reference;
    this.partitionBy = partitionBy;
    this.orderBy = orderBy;
    this.frame = frame;
  }

  public static UnresolvedWindow named(String name, Span span) {
    return new UnresolvedWindow(
        Option.some(name), Array.empty(), Array.empty(), Option.none(), span);
  }

  /** The name of a window of the WINDOW clause. With one, nothing else is given. */
  public Option<String> reference() {
    return reference;
  }

  public Array<Expression> partitionBy() {
    return partitionBy;
  }

  public Array<SortOrder> orderBy() {
    return orderBy;
  }

  public Option<Frame> frame() {
    return frame;
  }

  private static Array<Expression> offsetsOf(Option<Frame> frame) {
    return frame.isEmpty()
        ? Array.empty()
        : frame.get().start().offset().toArray().appendAll(frame.get().end().offset());
  }

  @Override
  protected Expression copy(Array<Expression> children) {
    Slices slices = new Slices(children);
    return new UnresolvedWindow(
        reference,
        slices.next(partitionBy),
        slices.next(orderBy),
        frame.map(old -> new Frame(old.unit(), copy(old.start(), slices), copy(old.end(), slices))),
        span());
  }

  private static Bound copy(Bound bound, Slices slices) {
    return new Bound(bound.side(), slices.next(bound.offset()));
  }

  @Override
  protected Object details() {
    return List.of(
        reference,
        frame.map(each -> each.unit() + " " + each.start().side() + " " + each.end().side()));
  }

  @Override
  protected void write(NodeWriter out) {
    if (reference.isDefined()) {
      out.text(Names.quoted(reference.get()));
      return;
    }
    String gap = "";
    out.text("(");
    if (!partitionBy.isEmpty()) {
      out.text("PARTITION BY ").join(partitionBy, ", ");
      gap = " ";
    }
    if (!orderBy.isEmpty()) {
      out.text(gap).text("ORDER BY ").join(orderBy, ", ");
      gap = " ";
    }
    if (frame.isDefined()) {
      write(frame.get().start(), out.text(gap).text(frame.get().unit().name()).text(" BETWEEN "));
      write(frame.get().end(), out.text(" AND "));
    }
    out.text(")");
  }

  private static void write(Bound bound, NodeWriter out) {
    bound.offset().forEach(offset -> out.expression(offset).text(" "));
    out.text(bound.side().name().replace('_', ' '));
  }
}
