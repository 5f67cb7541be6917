package dev.fixpoint.physical;

import dev.fixpoint.builtin.Builtins;
import dev.fixpoint.cast.Casts;
import dev.fixpoint.expr.AggregateCall;
import dev.fixpoint.expr.Alias;
import dev.fixpoint.expr.Case;
import dev.fixpoint.expr.ColumnIds;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Expressions;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.NamedExpression;
import dev.fixpoint.expr.Operator;
import dev.fixpoint.plan.Aggregate;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Project;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.type.DataTypes;
import dev.fixpoint.type.DecimalType;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An aggregate in two steps. The partial one may run on any parts of the input, and the final one
 * merges all their rows.
 *
 * <pre>
 * Aggregate([k], [avg(x)], in)
 *   →  Project([k, s / n], Aggregate([k], [sum(s1) AS s, sum(n1) AS n], partial))
 *      where partial is Aggregate([k], [sum(x) AS s1, count(x) AS n1], in)
 * </pre>
 *
 * As in any engine, a partial sum may overflow where the total would not, and floating-point sums
 * round by their order.
 */
public final class SplitAggregate {
  private static final Array<String> MERGED_BY_THEMSELVES =
      Array.of("min", "max", "bool_and", "bool_or", "bit_and", "bit_or", "bit_xor");

  /** Past these, the steps of an exact average need more than a decimal's 38 digits. */
  private static final int MOST_DIGITS_TO_AVERAGE = 22;

  private static final int MOST_PLACES_TO_AVERAGE = 12;

  private final ColumnIds ids;
  private final Aggregate whole;
  private final List<Alias> partials = new ArrayList<>();
  private final List<Alias> merges = new ArrayList<>();
  private final List<NamedExpression> results = new ArrayList<>();

  private SplitAggregate(Aggregate whole, ColumnIds ids) {
    this.whole = whole;
    this.ids = ids;
  }

  /**
   * None unless each function is a built-in {@code count}, {@code sum}, {@code avg}, {@code min},
   * {@code max}, or logical or bitwise aggregate, without DISTINCT. {@link LowerDistinctAggregates}
   * removes that.
   */
  public static Option<SplitAggregate> of(Aggregate aggregate, ColumnIds ids) {
    SplitAggregate split = new SplitAggregate(aggregate, ids);
    aggregate.keys().forEach(key -> split.results.add(key.column()));
    for (Alias entry : aggregate.aggregates()) {
      Expression value = split.valueOf((AggregateCall) entry.expression());
      if (value == null) {
        return Option.none();
      }
      split.results.add(new Alias(value, entry.column()));
    }
    return Option.some(split);
  }

  /** The first step, over the aggregate's child. */
  public Aggregate partial() {
    return whole.withAggregates(Array.ofAll(partials));
  }

  /**
   * The second step, with the aggregate's own output.
   *
   * @param partialRows gives the columns of {@link #partial}, such as an exchange over it
   */
  public LogicalPlan finalOver(LogicalPlan partialRows) {
    Aggregate merged =
        whole.isGlobal()
            ? Aggregate.global(Array.ofAll(merges), partialRows)
            : Aggregate.grouped(
                whole.keys().map(NamedExpression::column), Array.ofAll(merges), partialRows);
    return new Project(Array.ofAll(results), merged);
  }

  private @Nullable Expression valueOf(AggregateCall call) {
    if (call.isDistinct() || !call.orderBy().isEmpty()) {
      return null;
    } else if (call.isBuiltin("count")) {
      return count(call);
    } else if (call.isBuiltin("sum")) {
      return sum(call);
    } else if (call.isBuiltin("avg")) {
      return average(call);
    }
    return MERGED_BY_THEMSELVES.find(call::isBuiltin).map(name -> merge(name, call)).getOrNull();
  }

  private Expression count(AggregateCall call) {
    return Expressions.coalesce(Array.of(merge("sum", call), Literal.of(0L)));
  }

  private Expression sum(AggregateCall call) {
    return Casts.implicit(merge("sum", call), call.type());
  }

  /** The argument and the filter are computed twice, for the sum and for the count. */
  private @Nullable Expression average(AggregateCall call) {
    Expression value = call.arguments().head();
    boolean isExact =
        value.type() instanceof DecimalType decimal
            && decimal.precision() <= MOST_DIGITS_TO_AVERAGE
            && decimal.scale() <= MOST_PLACES_TO_AVERAGE;
    if (!call.isDeterministic()
        || call.contains(Trait.SUBQUERY)
        || !(isExact || call.type().isFloatingPoint())) {
      return null;
    }
    Expression sum = sum(like(call, "sum", isExact ? value : Casts.implicit(value, call.type())));
    Expression count = merge("sum", like(call, "count", value));
    Expression dividend =
        call.type() instanceof DecimalType result ? truncated(sum, count, result.scale() + 1) : sum;
    return Case.of(
        Expressions.compare(Operator.GREATER, count, Literal.of(0L)),
        Casts.implicit(Builtins.call("/", dividend, count), call.type()),
        Literal.nullOf(call.type()));
  }

  /** A dividend whose quotient ends after so many places, so that only the cast rounds it. */
  private static Expression truncated(Expression sum, Expression count, int places) {
    Literal unit =
        new Literal(BigDecimal.ONE.movePointLeft(places), DataTypes.decimal(places, places));
    return Builtins.call("-", sum, Builtins.call("%", sum, Builtins.call("*", count, unit)));
  }

  private static AggregateCall like(AggregateCall call, String function, Expression argument) {
    return ((AggregateCall) Builtins.call(function, argument)).withFilter(call.filter());
  }

  private Expression merge(String function, AggregateCall partialCall) {
    Alias partial = ids.alias(partialCall, "partial");
    Alias merged = ids.alias(Builtins.call(function, partial.column()), "merged");
    partials.add(partial);
    merges.add(merged);
    return merged.column();
  }
}
