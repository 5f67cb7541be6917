package dev.fixpoint.testkit.generate;

import dev.fixpoint.expr.Expression;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.type.DataType;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.function.Function;

/** All that a generator can build from: the built-in kinds, and those that a test has added. */
record Vocabulary(
    Array<Domain> domains,
    Array<NodeForm> nodes,
    Array<ExpressionForm> expressions,
    Array<Function<ExpressionDraw, Expression>> aggregates) {
  static final Vocabulary STANDARD =
      new Vocabulary(
          Domain.STANDARD,
          NodeForm.STANDARD,
          ValueForms.all().appendAll(PredicateForms.all()).appendAll(FunctionForms.all()),
          GroupingNodes.aggregateFunctions());

  Vocabulary plus(Domain domain) {
    return new Vocabulary(
        domains.filter(old -> !old.type().equals(domain.type())).append(domain),
        nodes,
        expressions,
        aggregates);
  }

  Vocabulary plus(NodeForm node) {
    return new Vocabulary(domains, nodes.append(node), expressions, aggregates);
  }

  Vocabulary plus(ExpressionForm expression) {
    return new Vocabulary(domains, nodes, expressions.append(expression), aggregates);
  }

  Vocabulary plusAggregates(Array<Function<ExpressionDraw, Expression>> more) {
    return new Vocabulary(domains, nodes, expressions, aggregates.appendAll(more));
  }

  Array<NodeForm> nodesOf(Class<? extends LogicalPlan> kind) {
    return nodes.filter(form -> kind.isAssignableFrom(form.kind()));
  }

  Option<Domain> domainOf(DataType type) {
    return domains.find(domain -> domain.type().equals(type));
  }
}
