package dev.fixpoint.interop.json;

import dev.fixpoint.cast.Casts;
import dev.fixpoint.expr.AggregateCall;
import dev.fixpoint.expr.Alias;
import dev.fixpoint.expr.And;
import dev.fixpoint.expr.Call;
import dev.fixpoint.expr.Case;
import dev.fixpoint.expr.Cast;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.GeneratorCall;
import dev.fixpoint.expr.Lambda;
import dev.fixpoint.expr.LambdaVariable;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.Or;
import dev.fixpoint.expr.Parameter;
import dev.fixpoint.expr.SortOrder;
import dev.fixpoint.expr.WindowCall;
import dev.fixpoint.expr.WindowFrame;
import dev.fixpoint.expr.WindowOnlyCall;
import dev.fixpoint.plan.Subquery;
import dev.fixpoint.type.DataType;
import io.vavr.collection.Array;

/** The stored form of each built-in expression. */
final class ExpressionForms {
  private ExpressionForms() {}

  static Array<StoredForm<?>> all() {
    return leaves().appendAll(operators()).appendAll(calls());
  }

  private static Array<StoredForm<?>> leaves() {
    return Array.of(
        new StoredForm<>(
            "column",
            Column.class,
            (node, out) ->
                out.number("id", node.id()).text("name", node.name()).type("type", node.type()),
            in -> new Column(in.id("id"), in.text("name"), in.type("type"))),
        new StoredForm<>(
            "literal",
            Literal.class,
            (node, out) ->
                out.type("type", node.type())
                    .put("value", JsonLiterals.write(node.value(), node.type())),
            in -> JsonLiterals.read(in.get("value"), in.type("type"), in.reading())),
        new StoredForm<>(
            "parameter",
            Parameter.class,
            (node, out) -> out.text("name", node.name()).type("type", node.type()),
            in -> new Parameter(in.text("name"), in.type("type"))),
        new StoredForm<>(
            "variable",
            LambdaVariable.class,
            (node, out) ->
                out.number("slot", node.slot()).text("name", node.name()).type("type", node.type()),
            in -> new LambdaVariable(in.id("slot"), in.text("name"), in.type("type"))));
  }

  private static Array<StoredForm<?>> operators() {
    return Array.of(
        new StoredForm<>(
            "alias",
            Alias.class,
            (node, out) -> out.node("value", node.expression()).node("column", node.column()),
            in -> new Alias(in.expression("value"), in.node("column", Column.class))),
        new StoredForm<>(
            "and",
            And.class,
            (node, out) -> out.nodes("operands", node.children()),
            in -> (And) And.of(in.expressions("operands"))),
        new StoredForm<>(
            "or",
            Or.class,
            (node, out) -> out.nodes("operands", node.children()),
            in -> (Or) Or.of(in.expressions("operands"))),
        new StoredForm<>(
            "case",
            Case.class,
            (node, out) -> out.nodes("operands", node.children()),
            in -> new Case(in.expressions("operands"))),
        new StoredForm<>(
            "cast",
            Cast.class,
            (node, out) ->
                out.node("value", node.child())
                    .type("type", node.type())
                    .choice("mode", node.mode())
                    .properties("settings", node.settings().entries()),
            ExpressionForms::readCast),
        new StoredForm<>(
            "lambda",
            Lambda.class,
            (node, out) -> out.nodes("parameters", node.parameters()).node("body", node.body()),
            in -> new Lambda(in.nodes("parameters", LambdaVariable.class), in.expression("body"))),
        new StoredForm<>(
            "sortOrder",
            SortOrder.class,
            (node, out) ->
                out.node("key", node.key())
                    .flag("descending", !node.isAscending())
                    .flag("nullsFirst", node.nullsFirst()),
            in ->
                new SortOrder(in.expression("key"), !in.flag("descending"), in.flag("nullsFirst"))),
        new StoredForm<>(
            "subquery",
            Subquery.class,
            (node, out) ->
                out.choice("use", node.kind())
                    .nodes("operands", node.operands())
                    .node("plan", node.plan()),
            in ->
                new Subquery(
                    in.choice("use", Subquery.Kind.class),
                    in.expressions("operands"),
                    in.plan("plan"))));
  }

  private static Array<StoredForm<?>> calls() {
    return Array.of(
        new StoredForm<>(
            "call", Call.class, StoredRoutines::write, in -> StoredRoutines.read(Call.class, in)),
        new StoredForm<>(
            "aggregateCall",
            AggregateCall.class,
            ExpressionForms::writeAggregate,
            ExpressionForms::readAggregate),
        new StoredForm<>(
            "windowFunction",
            WindowOnlyCall.class,
            StoredRoutines::write,
            in -> StoredRoutines.read(WindowOnlyCall.class, in)),
        new StoredForm<>(
            "generatorCall",
            GeneratorCall.class,
            (node, out) -> StoredRoutines.write(node, out.flag("outer", node.isOuter())),
            in -> StoredRoutines.read(GeneratorCall.class, in).withOuter(in.flag("outer"))),
        new StoredForm<>(
            "over", WindowCall.class, ExpressionForms::writeOver, ExpressionForms::readOver));
  }

  /** The conversion comes from a parameter's cast, since that of a constant can be a call. */
  private static Cast readCast(ObjectDecoder in) {
    Expression value = in.expression("value");
    Cast.Mode mode = in.choice("mode", Cast.Mode.class);
    DataType type = in.type("type");
    Cast.Mode spelled =
        mode == Cast.Mode.IMPLICIT && type.equals(value.type()) ? Cast.Mode.EXPLICIT : mode;
    return (Cast)
        Casts.of(new Parameter("value", value.type()), type, spelled, in.settings())
            .withChildren(Array.of(value));
  }

  private static void writeAggregate(AggregateCall call, ObjectEncoder out) {
    StoredRoutines.write(call, out);
    out.flag("distinct", call.isDistinct()).nodes("orderBy", call.orderBy());
    if (!call.filter().isTrue()) {
      out.node("filter", call.filter());
    }
  }

  private static AggregateCall readAggregate(ObjectDecoder in) {
    return StoredRoutines.read(AggregateCall.class, in)
        .withDistinct(in.flag("distinct"))
        .withOrderBy(in.nodes("orderBy", SortOrder.class))
        .withFilter(in.has("filter") ? in.expression("filter") : Literal.TRUE);
  }

  private static void writeOver(WindowCall call, ObjectEncoder out) {
    WindowFrame frame = call.frame();
    out.node("function", call.function())
        .nodes("partitionBy", call.partitionBy())
        .nodes("orderBy", call.orderBy())
        .choice("unit", frame.unit())
        .object("start", frame.start(), ExpressionForms::writeBound)
        .object("end", frame.end(), ExpressionForms::writeBound)
        .properties("settings", frame.settings().entries());
  }

  private static WindowCall readOver(ObjectDecoder in) {
    WindowFrame frame =
        new WindowFrame(
            in.choice("unit", WindowFrame.Unit.class),
            in.object("start", ExpressionForms::readBound),
            in.object("end", ExpressionForms::readBound),
            in.settings());
    return new WindowCall(
        in.expression("function"),
        in.expressions("partitionBy"),
        in.nodes("orderBy", SortOrder.class),
        frame);
  }

  private static void writeBound(WindowFrame.Bound bound, ObjectEncoder out) {
    out.choice("side", bound.side());
    if (!bound.equals(WindowFrame.Bound.of(bound.side()))) {
      out.node("offset", bound.offset());
    }
  }

  private static WindowFrame.Bound readBound(ObjectDecoder in) {
    WindowFrame.Side side = in.choice("side", WindowFrame.Side.class);
    return in.has("offset")
        ? new WindowFrame.Bound(side, in.node("offset", Literal.class))
        : WindowFrame.Bound.of(side);
  }
}
