package dev.fixpoint.analyzer.expression;

import dev.fixpoint.builtin.Builtins;
import dev.fixpoint.expr.Alias;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.ColumnIds;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Expressions;
import dev.fixpoint.expr.Lambda;
import dev.fixpoint.expr.LambdaVariable;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.plan.JoinType;
import dev.fixpoint.plan.LateralJoin;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Project;
import dev.fixpoint.plan.Renumbering;
import dev.fixpoint.plan.Subquery;
import dev.fixpoint.plan.Substitution;
import dev.fixpoint.plan.Values;
import dev.fixpoint.tree.Trait;
import io.vavr.collection.Array;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/**
 * Puts a call's arguments into the body of a SQL function. A small deterministic argument is copied
 * to each use, which rules see through best. Any other is evaluated once, so that a random one has
 * one value, and nested calls do not grow exponentially.
 */
final class FunctionInlining {
  private static final int MOST_NODES_TO_COPY = 16;

  private FunctionInlining() {}

  /**
   * For a body without subqueries. Shared arguments become the parameter of a lambda:
   *
   * <pre>f(x) = x - x;  f(rand())  →  get(transform(array(rand()), x -&gt; x - x), 0)</pre>
   */
  static Expression intoExpression(
      Array<Column> parameters, Array<Expression> arguments, Expression body) {
    Array<Integer> costly = positions(arguments, argument -> !isCheap(argument));
    if (costly.forAll(i -> isEvaluatedOnce(parameters.get(i), body))) {
      return Substitution.of(parameters, arguments).apply(body);
    }

    Array<Expression> values = costly.map(arguments::get);
    Array<String> names = costly.map(i -> parameters.get(i).name());
    boolean single = costly.size() == 1;
    Expression shared = single ? values.head() : Expressions.struct(names, values);
    LambdaVariable variable =
        new LambdaVariable(firstFreeSlot(body), single ? names.head() : "arguments", shared.type());
    Array<Expression> replacements = arguments;
    for (int i = 0; i < costly.size(); i++) {
      replacements =
          replacements.update(costly.get(i), single ? variable : Expressions.field(variable, i));
    }
    Lambda lambda =
        new Lambda(Array.of(variable), Substitution.of(parameters, replacements).apply(body));
    Expression results =
        Builtins.call("transform", Expressions.array(shared.type(), Array.of(shared)), lambda);
    return Builtins.call("get", results, Literal.of(0));
  }

  /**
   * A copy of a body that is a plan. Shared arguments become one row to its left:
   *
   * <pre>f(rand())  →  LateralJoin(Project([rand() AS x], one row), body)</pre>
   */
  static LogicalPlan intoPlan(
      Array<Column> parameters, Array<Expression> arguments, LogicalPlan body, ColumnIds ids) {
    List<Alias> shared = new ArrayList<>();
    Array<Expression> replacements =
        arguments.map(argument -> isCheap(argument) ? argument : share(argument, shared, ids));
    LogicalPlan copy =
        Substitution.of(parameters, replacements)
            .applyToOuterReferences(Renumbering.copy(body, ids));
    if (shared.isEmpty()) {
      return copy;
    }
    LogicalPlan row = new Project(Array.ofAll(shared), Values.oneRow());
    return new Project(copy.output(), new LateralJoin(JoinType.INNER, row, copy, Literal.TRUE));
  }

  /** For a body with subqueries, and deterministic arguments. Shared ones need another subquery. */
  static Expression intoSubqueries(
      Array<Column> parameters, Array<Expression> arguments, Expression body, ColumnIds ids) {
    List<Alias> shared = new ArrayList<>();
    Array<Expression> replacements =
        arguments.map(argument -> isCheap(argument) ? argument : share(argument, shared, ids));
    Expression copy = Substitution.of(parameters, replacements).apply(Renumbering.copy(body, ids));
    if (shared.isEmpty()) {
      return copy;
    }
    LogicalPlan row = new Project(Array.ofAll(shared), Values.oneRow());
    return Subquery.scalar(new Project(Array.of(ids.alias(copy, "result")), row));
  }

  static Column share(Expression argument, List<Alias> shared, ColumnIds ids) {
    Alias alias = ids.alias(argument, "argument");
    shared.add(alias);
    return alias.column();
  }

  private static boolean isCheap(Expression argument) {
    return argument.isDeterministic()
        && argument.size() <= MOST_NODES_TO_COPY
        && !argument.contains(Trait.SUBQUERY);
  }

  private static boolean isEvaluatedOnce(Column parameter, Expression body) {
    return body.collect(Column.class).count(parameter::equals) <= 1
        && !body.exists(node -> node instanceof Lambda && node.references().contains(parameter));
  }

  /** A slot that no lambda in the body hides. */
  private static int firstFreeSlot(Expression body) {
    return body.collect(Lambda.class)
            .flatMap(Lambda::parameters)
            .map(LambdaVariable::slot)
            .max()
            .getOrElse(-1)
        + 1;
  }

  private static Array<Integer> positions(Array<Expression> arguments, Predicate<Expression> test) {
    return Array.range(0, arguments.size()).filter(i -> test.test(arguments.get(i)));
  }
}
