package dev.fixpoint.interop.sql.writer;

import dev.fixpoint.expr.AggregateCall;
import dev.fixpoint.expr.Case;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.ColumnSet;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.RoutineCall;
import dev.fixpoint.expr.RoutineId;
import dev.fixpoint.expr.SortOrder;
import dev.fixpoint.expr.WindowCall;
import dev.fixpoint.expr.WindowFrame;
import dev.fixpoint.expr.WindowOnlyCall;
import dev.fixpoint.interop.sql.spelling.Constructs;
import dev.fixpoint.interop.sql.spelling.Spellings;
import dev.fixpoint.interop.sql.spelling.Use;
import dev.fixpoint.interop.sql.spelling.Use.Modifier;
import dev.fixpoint.interop.sql.syntax.Fragment;
import dev.fixpoint.interop.sql.syntax.Precedence;
import dev.fixpoint.interop.sql.syntax.Sql;
import dev.fixpoint.interop.sql.syntax.Sql.Content;
import dev.fixpoint.interop.sql.syntax.Text;
import io.vavr.collection.Array;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Calls of aggregate and window functions, with their DISTINCT, ORDER BY, FILTER and OVER. */
final class CallWriter {
  /** A sum of a product repeats the factors, so it takes only short ones. */
  private static final int MAX_PRODUCT_SIZE = 16;

  private final QueryWriter writer;

  CallWriter(QueryWriter writer) {
    this.writer = writer;
  }

  Sql aggregate(AggregateCall call, Block block) {
    return aggregate(call, null, block).without(Content.MAY_FAIL).holding(Content.AGGREGATE);
  }

  /** Without a join below, a call's arithmetic is most of the work, and worth a longer text. */
  Sql aggregateOfScan(AggregateCall call, Block block) {
    if (!call.isBuiltin("sum")
        || call.isDistinct()
        || !call.filter().isTrue()
        || call.arguments().head().size() > MAX_PRODUCT_SIZE
        || Array.of("sum", "*").exists(writer.dialect.spellings()::isChanged)) {
      return aggregate(call, block);
    }
    Array<Expression> arguments = call.arguments().appendAll(factorsOf(call.arguments().head()));
    return writer.speller.canSpell(Constructs.SUM_OF_PRODUCT, arguments, call.type())
        ? writer
            .speller
            .spellCall(
                call,
                new Use(writer.dialect, Constructs.SUM_OF_PRODUCT, arguments, call.type()),
                values(arguments, block),
                "(",
                Sql.of(Precedence.ATOM))
            .without(Content.MAY_FAIL)
            .holding(Content.AGGREGATE)
        : aggregate(call, block);
  }

  private static Array<Expression> factorsOf(Expression value) {
    return value instanceof RoutineCall call && call.id().equals(RoutineId.builtin("*"))
        ? value.children().flatMap(CallWriter::factorsOf)
        : Array.of(value);
  }

  /**
   * Whether the engine lacks an aggregate over a window, but can compute it from the frame's
   * values.
   */
  boolean isComputedFromArray(AggregateCall call) {
    return !call.isDistinct()
        && writer.speller.canSpell(ofArray(call), call.arguments(), call.type());
  }

  Sql ofArray(AggregateCall call, Column array, Block block) {
    return writer.speller.spell(
        ofArray(call),
        call.arguments(),
        values(call.arguments().update(0, array), block),
        call.type());
  }

  private static String ofArray(AggregateCall call) {
    return Constructs.OF_ARRAY + Spellings.keyOf(call.id());
  }

  Sql window(WindowCall call, ColumnSet notNull, Block block) {
    Sql over = over(call, notNull, block);
    if (call.function() instanceof AggregateCall aggregate) {
      return aggregate(aggregate, over, block).holding(Content.WINDOW);
    }
    WindowOnlyCall function = (WindowOnlyCall) call.function();
    Use use = new Use(writer.dialect, function.id(), function.arguments(), call.type());

    return writer
        .speller
        .spellCall(
            function,
            use.aggregating(Set.of(Modifier.AGGREGATE, Modifier.WINDOW), null),
            values(function.arguments(), block),
            "(",
            over)
        .holding(Content.WINDOW);
  }

  private Sql aggregate(AggregateCall call, @Nullable Sql over, Block block) {
    Array<Expression> arguments = call.arguments();
    List<Fragment> closing = new ArrayList<>();
    Set<Modifier> modifiers = EnumSet.of(Modifier.AGGREGATE);
    if (call.isDistinct()) {
      writer.requireGroupable(arguments);
      modifiers.add(Modifier.DISTINCT);
    }
    if (!call.filter().isTrue()) {
      modifiers.add(Modifier.FILTER);
      // An engine may compute the arguments for the rows that the filter drops too.
      arguments =
          arguments.map(
              each ->
                  each.canFail() && !each.isFoldable()
                      ? Case.of(call.filter(), each, Literal.nullOf(each.type()))
                      : each);
      closing.addAll(
          List.of(
              new Text(" FILTER (WHERE "),
              writer.expressions.value(call.filter(), block),
              new Text(")")));
    }
    if (over != null) {
      modifiers.add(Modifier.WINDOW);
      closing.add(over);
    }
    Use use =
        new Use(writer.dialect, call.id(), arguments, call.type())
            .aggregating(
                modifiers,
                call.orderBy().isEmpty() ? null : keys(call.orderBy(), ColumnSet.EMPTY, block));
    return writer.speller.spellCall(
        call,
        use,
        values(arguments, block),
        call.isDistinct() ? "(DISTINCT " : "(",
        Sql.of(Precedence.ATOM, closing.toArray(Fragment[]::new)));
  }

  private Sql over(WindowCall call, ColumnSet notNull, Block block) {
    List<Fragment> parts = new ArrayList<>(List.of(new Text(" OVER (")));
    if (!call.partitionBy().isEmpty()) {
      writer.requireGroupable(call.partitionBy());
      addClause(parts, "PARTITION BY ", Sql.list(values(call.partitionBy(), block)));
    }
    if (!call.orderBy().isEmpty()) {
      addClause(parts, "ORDER BY ", keys(call.orderBy(), notNull, block));
    }
    WindowFrame frame = call.frame();
    if (!frame.settings().isUtc()) {
      throw writer.dialect.refusal(
          "a RANGE frame of days or months in the zone " + frame.settings().zone());
    }
    boolean usesFrame =
        !(call.function() instanceof WindowOnlyCall only) || only.routine().usesFrame();
    if (usesFrame
        && !frame.equals(
            call.orderBy().isEmpty() ? WindowFrame.WHOLE_PARTITION : WindowFrame.THROUGH_PEERS)) {
      addClause(parts, frame.unit() + " BETWEEN ", bound(frame.start(), call));
      addClause(parts, "AND ", bound(frame.end(), call));
    }
    parts.add(new Text(")"));
    return Sql.of(Precedence.ATOM, parts.toArray(Fragment[]::new));
  }

  private static void addClause(List<Fragment> parts, String keywords, Sql content) {
    parts.add(new Text(parts.size() == 1 ? keywords : " " + keywords));
    parts.add(content);
  }

  private Sql bound(WindowFrame.Bound bound, WindowCall call) {
    String side = bound.side().name().replace('_', ' ');
    Literal offset = bound.offset();
    if (offset.isNull()) {
      return Sql.atom(side);
    }
    Sql distance = writer.speller.literal(offset);
    if (call.frame().unit() == WindowFrame.Unit.RANGE) {
      distance =
          writer.speller.spell(
              Constructs.RANGE_OFFSET,
              Array.of(call.orderBy().head().key(), offset),
              List.of(Block.FILLER, distance),
              offset.type());
    }
    return distance.followedBy(" " + side);
  }

  private Sql keys(Array<SortOrder> keys, ColumnSet notNull, Block block) {
    return Sql.list(
        keys.map(key -> writer.expressions.sortKey(key, notNull, block))
            .map(key -> key.comparable().apply(key.value()).followedBy(key.direction()))
            .asJava());
  }

  private List<Sql> values(Array<Expression> expressions, Block block) {
    return expressions.map(each -> writer.expressions.value(each, block)).asJava();
  }
}
