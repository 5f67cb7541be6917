package dev.fixpoint.optimizer.regroup;

import dev.fixpoint.builtin.Builtins;
import dev.fixpoint.cast.Casts;
import dev.fixpoint.expr.AggregateCall;
import dev.fixpoint.expr.AggregateRoutine;
import dev.fixpoint.expr.Alias;
import dev.fixpoint.expr.And;
import dev.fixpoint.expr.Case;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.ColumnIds;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Expressions;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.NamedExpression;
import dev.fixpoint.plan.Aggregate;
import dev.fixpoint.plan.GroupingSets;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Project;
import dev.fixpoint.plan.UnaryPlan;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.tree.support.Trees;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.DataTypes;
import dev.fixpoint.type.DecimalType;
import dev.fixpoint.type.TypeKind;
import io.vavr.collection.Array;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The aggregate calls of a node, as {@link Measure}s and what is computed from those. An average is
 * a sum and a count. A call that ignores duplicates, as a DISTINCT one does, is <em>kept</em>: it
 * stays whole, and its arguments are grouping keys of each step before it.
 *
 * <p>Floating-point sums are not decomposed, since that would change their rounding.
 */
public final class Decomposition {
  /** A sum has ten more digits than its values, and a decimal at most 38. */
  private static final int MAX_PRECISION_OF_SUM = 28;

  /** A product of decimals keeps this many digits of its scale, however large it is. */
  private static final int MAX_SCALE = 6;

  /** Up to this precision, a quotient has enough digits to be rounded again like an average. */
  private static final int MAX_PRECISION_OF_AVERAGE = 12;

  private final UnaryPlan node;
  private final Array<NamedExpression> keys;
  private final Array<Alias> calls;

  /** The measures of each call; none for a kept one. */
  private final Array<Array<Measure>> parts;

  private final Array<Measure> measures;

  private Decomposition(
      UnaryPlan node,
      Array<NamedExpression> keys,
      Array<Alias> calls,
      Array<Array<Measure>> parts) {
    this.node = node;
    this.keys = keys;
    this.calls = calls;
    this.parts = parts;
    this.measures = parts.flatMap(each -> each).distinct();
  }

  /**
   * Null unless the node is an aggregate or grouping sets whose calls can all be decomposed or
   * kept.
   *
   * @param restate gives each of the node's expressions in terms of the rows that will be grouped
   */
  public static @Nullable Decomposition of(LogicalPlan node, UnaryOperator<Expression> restate) {
    if (!(node instanceof Aggregate || node instanceof GroupingSets)
        || node.expressionsContain(Trait.NONDETERMINISTIC)
        || node.expressionsContain(Trait.SUBQUERY)) {
      return null;
    }
    Array<NamedExpression> entries =
        Trees.<NamedExpression>narrow(node.expressions())
            .map(entry -> entry.withExpression(restate.apply(entry.expression())));
    int keyCount =
        node instanceof Aggregate aggregate
            ? aggregate.keys().size()
            : ((GroupingSets) node).keys().size();
    Array<Alias> calls = Trees.narrow(entries.drop(keyCount));
    List<Array<Measure>> parts = new ArrayList<>();
    for (Alias call : calls) {
      Array<Measure> measures = measuresOf((AggregateCall) call.expression());
      if (measures == null) {
        return null;
      }
      parts.add(measures);
    }
    return new Decomposition((UnaryPlan) node, entries.take(keyCount), calls, Array.ofAll(parts));
  }

  private static @Nullable Array<Measure> measuresOf(AggregateCall call) {
    if (!call.orderBy().isEmpty() || !call.routine().has(AggregateRoutine.Property.IGNORES_ORDER)) {
      return null;
    }
    if (call.isBuiltin("min") || call.isBuiltin("max")) {
      return Array.of(measure(call.isBuiltin("min") ? Measure.Kind.MIN : Measure.Kind.MAX, call));
    }
    if (call.isDistinct() || call.routine().has(AggregateRoutine.Property.IGNORES_DUPLICATES)) {
      return Array.empty();
    }
    boolean isGuarded = !call.filter().isTrue() && call.arguments().exists(Expression::canFail);
    if (call.routine().has(AggregateRoutine.Property.COUNTS_ROWS) && !isGuarded) {
      return Array.of(count(call));
    }
    if (call.isBuiltin("sum") && isExact(call.arguments().head().type(), MAX_PRECISION_OF_SUM)) {
      return Array.of(measure(Measure.Kind.SUM, call));
    }
    return call.isBuiltin("avg")
            && !isGuarded
            && isExact(call.arguments().head().type(), MAX_PRECISION_OF_AVERAGE)
            && !call.arguments().head().type().is(TypeKind.BIGINT)
        ? Array.of(measure(Measure.Kind.SUM, call), count(call))
        : null;
  }

  private static boolean isExact(DataType type, int maxPrecision) {
    return type instanceof DecimalType decimal
        ? decimal.precision() <= maxPrecision && decimal.scale() <= MAX_SCALE
        : type.isIntegral();
  }

  /**
   * {@code sum(CASE WHEN c THEN v END)} becomes the sum of v with the filter c, which may be
   * applied in a later step.
   */
  private static Measure measure(Measure.Kind kind, AggregateCall call) {
    Expression value = call.arguments().head();
    return value instanceof Case choice
            && choice.branchCount() == 1
            && choice.otherwise().isNull()
            && call.filter().isTrue()
        ? new Measure(kind, choice.result(0), choice.condition(0))
        : new Measure(kind, value, call.filter());
  }

  private static Measure count(AggregateCall call) {
    Array<Expression> present =
        call.arguments()
            .filter(argument -> !(argument instanceof Literal) || argument.isNull())
            .map(Expressions::isNotNull);
    return new Measure(
        Measure.Kind.COUNT,
        Literal.of(1),
        And.of(present.prepend(call.filter()).reject(Expression::isTrue)));
  }

  public Array<Measure> measures() {
    return measures;
  }

  /** The grouping keys and the kept calls, which the last step evaluates on original values. */
  public Array<Expression> kept() {
    return keys.map(NamedExpression::expression)
        .appendAll(
            calls
                .zip(parts)
                .filter(call -> call._2().isEmpty())
                .map(call -> call._1().expression()));
  }

  /** The node with its calls as they were, over rows that have all the columns that it reads. */
  public LogicalPlan undivided(LogicalPlan input) {
    return withCalls(calls, input);
  }

  /** The last step, with the node's output, from the call that finishes each measure. */
  public LogicalPlan finish(
      LogicalPlan input, Function<Measure, AggregateCall> lastStep, ColumnIds ids) {
    Map<Measure, Alias> totals = new LinkedHashMap<>();
    List<Alias> kept = new ArrayList<>();
    List<NamedExpression> items = new ArrayList<>(node.output().dropRight(calls.size()).asJava());
    for (int i = 0; i < calls.size(); i++) {
      Alias call = calls.get(i);
      if (parts.get(i).isEmpty()) {
        kept.add(call);
        items.add(call.column());
      } else {
        Array<Alias> results =
            parts
                .get(i)
                .map(
                    measure ->
                        totals.computeIfAbsent(
                            measure, each -> ids.alias(lastStep.apply(each), nameOf(each))));
        items.add(call.withExpression(result((AggregateCall) call.expression(), results)));
      }
    }
    return new Project(
        Array.ofAll(items), withCalls(Array.ofAll(kept).appendAll(totals.values()), input));
  }

  /** The name of a column that holds a measure. */
  public static String nameOf(Measure measure) {
    return measure.kind().name().toLowerCase(Locale.ROOT);
  }

  private static Expression result(AggregateCall call, Array<Alias> totals) {
    Column first = totals.head().column();
    if (totals.size() == 2) {
      DataType summed =
          call.arguments().head().type() instanceof DecimalType decimal
              ? DataTypes.decimal(decimal.precision() + 10, decimal.scale())
              : DataTypes.DOUBLE;
      return Casts.implicit(
          Builtins.call("/", Casts.implicit(first, summed), totals.last().column()), call.type());
    }
    boolean lostItsZero =
        call.routine().has(AggregateRoutine.Property.COUNTS_ROWS)
            && !((AggregateCall) totals.head().expression())
                .routine()
                .has(AggregateRoutine.Property.NEVER_NULL);
    return lostItsZero
        ? Expressions.coalesce(Array.of(first, Literal.of(0L)))
        : Casts.implicit(first, call.type());
  }

  private LogicalPlan withCalls(Array<Alias> replacements, LogicalPlan input) {
    if (node instanceof GroupingSets grouping) {
      return new GroupingSets(
          Trees.narrow(keys), grouping.sets(), grouping.groupingId(), replacements, input);
    }
    return ((Aggregate) node).isGlobal()
        ? Aggregate.global(replacements, input)
        : Aggregate.grouped(keys, replacements, input);
  }

  /**
   * Whether grouping by a column hands on its values unchanged. It turns -0.0 into 0.0, and refuses
   * a map.
   */
  public static boolean canGroupBy(Column column) {
    return column.type().equalMeansIdentical() && column.type().isOrderable();
  }
}
