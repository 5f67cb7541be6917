package dev.fixpoint.physical;

import dev.fixpoint.builtin.Builtins;
import dev.fixpoint.expr.AggregateCall;
import dev.fixpoint.expr.AggregateRoutine;
import dev.fixpoint.expr.Alias;
import dev.fixpoint.expr.And;
import dev.fixpoint.expr.Case;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.ColumnIds;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Expressions;
import dev.fixpoint.expr.GeneratorCall;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.NamedExpression;
import dev.fixpoint.plan.Aggregate;
import dev.fixpoint.plan.Generate;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Project;
import dev.fixpoint.rule.NodeRule;
import dev.fixpoint.rule.RuleContext;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.type.DataTypes;
import io.vavr.collection.Array;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Replaces DISTINCT in aggregate calls by a second aggregate, as Catalyst's {@code
 * RewriteDistinctAggregates} does. An engine adds it at {@code Phase.LATE}.
 *
 * <pre>
 * Aggregate([k], [count(DISTINCT a), sum(DISTINCT b), max(c)], x)
 *   →  Aggregate([k], [count(a1) FILTER (g = 1), sum(b2) FILTER (g = 2), any_value(m) FILTER (g = 0)],
 *        Aggregate([k, g, if(g = 1, a) AS a1, if(g = 2, b) AS b2], [max(c) FILTER (g = 0) AS m],
 *          Generate(explode(array(0, 1, 2)) AS g, x)))
 * </pre>
 *
 * Each row is copied once for each list of distinct arguments, and once for the other calls. The
 * lower aggregate then leaves each distinct value once in its copy. An aggregate stays as it is if
 * it is nondeterministic, holds a subquery, or has a DISTINCT call that depends on an order.
 */
public final class LowerDistinctAggregates extends NodeRule<Aggregate> {
  public LowerDistinctAggregates() {
    super(Aggregate.class);
  }

  @Override
  public LogicalPlan apply(Aggregate aggregate, RuleContext context) {
    Array<AggregateCall> distinct =
        aggregate
            .aggregates()
            .map(LowerDistinctAggregates::callOf)
            .filter(AggregateCall::isDistinct);
    boolean stays =
        distinct.isEmpty()
            || aggregate.expressionsContain(Trait.NONDETERMINISTIC)
            || aggregate.expressionsContain(Trait.SUBQUERY)
            || distinct.exists(call -> !call.orderBy().isEmpty())
            || (aggregate.child().contains(Trait.SORT)
                && distinct.exists(
                    call -> !call.routine().has(AggregateRoutine.Property.IGNORES_ORDER)));
    return stays ? aggregate : new Lowering(context.ids()).of(aggregate);
  }

  private static AggregateCall callOf(Alias entry) {
    return (AggregateCall) entry.expression();
  }

  private static final class Lowering {
    private static final int PLAIN_COPY = 0;

    /** The rows of one copy, and the lower aggregate's columns for its arguments. */
    private record Copy(Expression rows, Array<Expression> arguments) {}

    private final ColumnIds ids;
    private final Column copyNumber;
    private final Map<Array<Expression>, Copy> copies = new HashMap<>();
    private final List<NamedExpression> lowerKeys = new ArrayList<>();
    private final List<Alias> lowerCalls = new ArrayList<>();
    private final List<Alias> upperCalls = new ArrayList<>();

    Lowering(ColumnIds ids) {
      this.ids = ids;
      this.copyNumber = ids.fresh("copy", DataTypes.INT);
    }

    LogicalPlan of(Aggregate aggregate) {
      lowerKeys.addAll(aggregate.keys().append(copyNumber).asJava());
      Array<NamedExpression> results =
          aggregate
              .aggregates()
              .map(
                  entry -> {
                    AggregateCall call = callOf(entry);
                    Expression value =
                        call.isDistinct() ? ofDistinct(call) : ofPlain(call, aggregate.isGlobal());
                    return new Alias(value, entry.column());
                  });
      Array<Expression> numbers =
          Array.rangeClosed(lowerCalls.isEmpty() ? 1 : PLAIN_COPY, copies.size())
              .map(number -> Literal.of((int) number));
      GeneratorCall explode =
          (GeneratorCall) Builtins.call("explode", Expressions.array(DataTypes.INT, numbers));
      LogicalPlan copied = new Generate(explode, Array.of(copyNumber), aggregate.child());
      LogicalPlan lower =
          Aggregate.grouped(Array.ofAll(lowerKeys), Array.ofAll(lowerCalls), copied);
      Array<NamedExpression> keys = aggregate.keys().map(NamedExpression::column);
      return new Project(
          keys.appendAll(results),
          aggregate.isGlobal()
              ? Aggregate.global(Array.ofAll(upperCalls), lower)
              : Aggregate.grouped(keys, Array.ofAll(upperCalls), lower));
    }

    private Expression ofDistinct(AggregateCall call) {
      Copy copy = copies.get(call.children());
      if (copy == null) {
        Expression wanted = And.of(isCopy(copies.size() + 1), call.filter());
        copy =
            new Copy(
                call.filter().isTrue() ? wanted : key(wanted),
                call.arguments()
                    .map(
                        value ->
                            value.isFoldable()
                                ? value
                                : key(Case.of(wanted, value, Literal.nullOf(value.type())))));
        copies.put(call.children(), copy);
      }
      AggregateCall overKeys = call.withArguments(copy.arguments());
      return upper(overKeys.withDistinct(false), copy.rows());
    }

    /** On no input the lower aggregate has no row to take a global result from. */
    private Expression ofPlain(AggregateCall call, boolean isGlobal) {
      Alias lower = ids.alias(call.withFilter(And.of(isCopy(PLAIN_COPY), call.filter())), "plain");
      lowerCalls.add(lower);
      Expression value = upper(Builtins.call("any_value", lower.column()), isCopy(PLAIN_COPY));
      if (!isGlobal || call.valueOnNoRows().isNull()) {
        return value;
      }
      Expression rows = upper(Builtins.call("count", Literal.of(1)), Literal.TRUE);
      return Case.of(Expressions.equal(rows, Literal.of(0L)), call.valueOnNoRows(), value);
    }

    private Expression isCopy(int number) {
      return Expressions.equal(copyNumber, Literal.of(number));
    }

    private Expression key(Expression value) {
      Alias key = ids.alias(value, "distinct");
      lowerKeys.add(key);
      return key.column();
    }

    private Expression upper(Expression call, Expression rows) {
      Alias entry = ids.alias(((AggregateCall) call).withFilter(rows), "value");
      upperCalls.add(entry);
      return entry.column();
    }
  }
}
