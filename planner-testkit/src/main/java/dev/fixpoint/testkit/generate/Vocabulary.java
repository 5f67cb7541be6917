package dev.fixpoint.testkit.generate;

import dev.fixpoint.builtin.Builtins;
import dev.fixpoint.compare.rows.TypeValues;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.function.SqlFunction;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.type.DataType;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.function.Function;

/**
 * All that a generator can build from: the built-in kinds, and those that a test has added.
 *
 * @param calls the calls of whole function tables; the forms have the common functions too
 */
record Vocabulary(
    Array<Domain> domains,
    Array<NodeForm> nodes,
    Array<ExpressionForm> expressions,
    Array<Function<ExpressionDraw, Expression>> aggregates,
    CallShapes calls,
    Favourites favourites,
    boolean favoursMaps) {
  private static final int FAVOURITE_TYPE_WEIGHT = 60;
  private static final int FAVOURITE_NODE_WEIGHT = 120;

  static final Vocabulary STANDARD =
      new Vocabulary(
              Domain.STANDARD,
              NodeForm.STANDARD,
              ValueForms.all().appendAll(PredicateForms.all()).appendAll(FunctionForms.all()),
              GroupingNodes.aggregateFunctions(),
              CallShapes.NONE,
              Favourites.NONE,
              false)
          .plusFunctions(Builtins.table().functions());

  Vocabulary plus(Domain domain) {
    Array<Domain> more = domains.filter(old -> !old.type().equals(domain.type())).append(domain);
    return new Vocabulary(more, nodes, expressions, aggregates, calls, favourites, favoursMaps);
  }

  Vocabulary plus(NodeForm node) {
    return new Vocabulary(
        domains, nodes.append(node), expressions, aggregates, calls, favourites, favoursMaps);
  }

  Vocabulary plus(ExpressionForm expression) {
    return new Vocabulary(
        domains, nodes, expressions.append(expression), aggregates, calls, favourites, favoursMaps);
  }

  Vocabulary plusAggregates(Array<Function<ExpressionDraw, Expression>> more) {
    return new Vocabulary(
        domains, nodes, expressions, aggregates.appendAll(more), calls, favourites, favoursMaps);
  }

  Vocabulary plusFunctions(Array<SqlFunction> functions) {
    CallShapes more = new CallShapes(calls.all().appendAll(CallShapes.of(functions, this).all()));
    return new Vocabulary(domains, nodes, expressions, aggregates, more, favourites, favoursMaps);
  }

  /** The favourite kinds share one added weight, so that many of them leave room for the others. */
  Vocabulary favouring(Array<Object> hints) {
    Favourites chosen = Favourites.of(hints, calls);
    Array<Domain> types = domains.filter(domain -> chosen.has(domain.type()));
    Array<NodeForm> kinds = nodes.filter(form -> form.weight() > 0 && chosen.has(form.kind()));
    return new Vocabulary(
        domains.map(
            domain ->
                types.contains(domain)
                    ? domain.withWeight(domain.weight() + 2 * FAVOURITE_TYPE_WEIGHT / types.size())
                    : domain),
        nodes.map(
            form ->
                kinds.contains(form)
                    ? new NodeForm(
                        form.kind(),
                        form.weight() + 2 * FAVOURITE_NODE_WEIGHT / kinds.size(),
                        form.make())
                    : form),
        expressions,
        aggregates,
        calls,
        chosen,
        Domain.MAPS.exists(chosen::has));
  }

  Array<NodeForm> nodesOf(Class<? extends LogicalPlan> kind) {
    return nodes.filter(form -> kind.isAssignableFrom(form.kind()));
  }

  /** The values that a test has given for a type, or else the usual ones. */
  TypeValues valuesOf(DataType type) {
    return domainOf(type).map(Domain::values).getOrElse(() -> TypeValues.of(type));
  }

  int weightOf(DataType type) {
    return domainOf(type).map(Domain::weight).getOrElse(1);
  }

  private Option<Domain> domainOf(DataType type) {
    return domains.find(
        domain -> domain.type().kind() == type.kind() && domain.type().equals(type));
  }
}
