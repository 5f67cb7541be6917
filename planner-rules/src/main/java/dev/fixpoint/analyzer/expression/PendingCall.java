package dev.fixpoint.analyzer.expression;

import dev.fixpoint.analyzer.context.AnalysisState;
import dev.fixpoint.catalog.TableName;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.Alias;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.NamedExpression;
import dev.fixpoint.expr.NodeWriter;
import dev.fixpoint.plan.Aggregate;
import dev.fixpoint.plan.Filter;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Project;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.tree.TraitSet;
import dev.fixpoint.tree.support.DeepStack;
import dev.fixpoint.type.DataType;
import io.vavr.collection.Array;
import java.util.ArrayList;
import java.util.List;

/**
 * A call of a SQL function whose body holds a subquery. An argument may be an aggregate, a window
 * function or a grouping key, none of which can stand inside that subquery. So the call is inlined
 * only when the whole query is resolved, and those have become columns.
 */
public final class PendingCall extends Expression {
  private static final TraitSet TRAITS_OF_BODY =
      TraitSet.of(Trait.SUBQUERY, Trait.NONDETERMINISTIC, Trait.CAN_FAIL, Trait.KNOWN_AT_RUN_TIME);

  private final TableName function;
  private final Array<Column> parameters;
  private final Expression body;

  PendingCall(
      TableName function, Array<Column> parameters, Expression body, Array<Expression> arguments) {
    super(body.traits().intersect(TRAITS_OF_BODY), arguments);
    this.function = function;
    this.parameters = parameters;
    this.body = body;
  }

  /** Inlines all pending calls, those in the bodies of others too. */
  public static LogicalPlan inlineAll(LogicalPlan plan, AnalysisState state) {
    return state.inlined().hasPendingCalls()
        ? DeepStack.call(() -> inlineBelow(plan, state))
        : plan;
  }

  private static LogicalPlan inlineBelow(LogicalPlan plan, AnalysisState state) {
    if (!plan.contains(Trait.SUBQUERY)) {
      return plan;
    }
    state.context().deadline().check();
    List<Alias> random = new ArrayList<>();
    LogicalPlan node = plan.mapExpressions(root -> inline(root, random, state));
    if (!random.isEmpty()) {
      node = computingBelow(node, random);
    }
    return node.mapSubqueries(subquery -> inlineBelow(subquery, state))
        .mapChildren(child -> inlineBelow(child, state));
  }

  /**
   * A subquery may be evaluated once for many rows, so a random argument must be drawn outside it.
   */
  private static LogicalPlan computingBelow(LogicalPlan node, List<Alias> random) {
    if (!(node instanceof Project || node instanceof Filter || node instanceof Aggregate)) {
      throw SqlException.unsupported(
          "here, a random argument for a SQL function that holds a subquery");
    }
    LogicalPlan input = node.children().head();
    for (Alias argument : random) {
      input = new Project(Array.<NamedExpression>narrow(input.output()).append(argument), input);
    }
    return Project.of(Array.narrow(node.output()), node.withChildren(Array.of(input)));
  }

  private static Expression inline(Expression root, List<Alias> random, AnalysisState state) {
    return root.transformUp(
        Trait.SUBQUERY,
        node -> {
          if (!(node instanceof PendingCall call)) {
            return node;
          }
          state.inlined().spend(call.body.size());
          Array<Expression> arguments =
              call.children()
                  .map(
                      value ->
                          value.isDeterministic()
                              ? value
                              : FunctionInlining.share(value, random, state.ids()));
          return inline(
              FunctionInlining.intoSubqueries(call.parameters, arguments, call.body, state.ids()),
              random,
              state);
        });
  }

  @Override
  public DataType type() {
    return body.type();
  }

  @Override
  protected Expression copy(Array<Expression> arguments) {
    return new PendingCall(function, parameters, body, arguments);
  }

  @Override
  protected Object details() {
    return function;
  }

  @Override
  protected void write(NodeWriter out) {
    out.call(function.toString(), children());
  }
}
