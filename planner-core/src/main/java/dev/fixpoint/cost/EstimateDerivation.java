package dev.fixpoint.cost;

import static java.lang.Math.max;
import static java.lang.Math.min;

import dev.fixpoint.catalog.TableColumn;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.ColumnSet;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.NamedExpression;
import dev.fixpoint.expr.Operator;
import dev.fixpoint.plan.Aggregate;
import dev.fixpoint.plan.CombiningPlan;
import dev.fixpoint.plan.CteRef;
import dev.fixpoint.plan.Distinct;
import dev.fixpoint.plan.Filter;
import dev.fixpoint.plan.Generate;
import dev.fixpoint.plan.GroupingSets;
import dev.fixpoint.plan.JoinPlan;
import dev.fixpoint.plan.JoinType;
import dev.fixpoint.plan.Limit;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Project;
import dev.fixpoint.plan.RecursiveUnion;
import dev.fixpoint.plan.Relation;
import dev.fixpoint.plan.Union;
import dev.fixpoint.plan.Values;
import dev.fixpoint.plan.With;
import dev.fixpoint.scan.Scan;
import io.vavr.collection.Array;
import java.util.List;
import java.util.TreeMap;
import java.util.function.Function;

/** Estimates one node from the estimates of its children. */
final class EstimateDerivation {
  /** The size of a table without statistics. */
  private static final double UNKNOWN_ROWS = 1000;

  private static final double ROWS_PER_GENERATOR = 4;
  private static final double ROUNDS_OF_RECURSION = 10;

  private final Estimates estimates;

  EstimateDerivation(Estimates estimates) {
    this.estimates = estimates;
  }

  Estimate of(LogicalPlan node) {
    if (node instanceof Relation relation) {
      return scan(relation);
    } else if (node instanceof Scan negotiated) {
      return estimates.of(negotiated.definition());
    } else if (node instanceof EstimatedPlan own) {
      return own.estimate(estimates);
    } else if (node instanceof Filter filter) {
      return filter(filter);
    } else if (node instanceof Project project) {
      Estimate input = estimates.of(project.child());
      return over(
          node, input, input.rows(), column -> input.value(definitionOf(column, project.items())));
    } else if (node instanceof JoinPlan join) {
      return join(join);
    } else if (node instanceof Aggregate aggregate) {
      return aggregate(aggregate);
    } else if (node instanceof GroupingSets grouping) {
      return groupingSets(grouping);
    } else if (node instanceof With with) {
      estimates.define(with);
      return estimates.of(with.body());
    } else if (node instanceof CteRef use) {
      return cteUse(use);
    } else if (node instanceof Values values) {
      return new Estimate(
          values.rowCount(),
          true,
          1,
          node::outputSet,
          column -> ColumnEstimate.uniform(values.rowCount(), 0, List.of()));
    } else if (node instanceof CombiningPlan combining) {
      return combination(combining);
    } else if (node.children().isEmpty()) {
      return unknown(node);
    }
    Estimate input = estimates.of(node.children().head());
    if (node instanceof Distinct) {
      return input.groupBy(node.output().asJava());
    } else if (node instanceof Limit limit) {
      return input.withRows(min((double) limit.count(), max(0, input.rows() - limit.offset())));
    }
    double growth =
        node instanceof Generate
            ? ROWS_PER_GENERATOR
            : node instanceof RecursiveUnion ? ROUNDS_OF_RECURSION : 1;
    double rows = input.rows() * growth;
    return over(
        node,
        input,
        rows,
        column -> input.has(column) ? input.column(column) : ColumnEstimate.unknown(rows));
  }

  private static Estimate over(
      LogicalPlan node, Estimate input, double rows, Function<Column, ColumnEstimate> columns) {
    return new Estimate(
        rows, input.isFromStatistics(), input.depth() + 1, node::outputSet, columns);
  }

  private static Estimate unknown(LogicalPlan node) {
    return new Estimate(
        UNKNOWN_ROWS, false, 1, node::outputSet, column -> ColumnEstimate.unknown(UNKNOWN_ROWS));
  }

  private static Expression definitionOf(Column column, Array<? extends NamedExpression> entries) {
    for (int i = 0; i < entries.size(); i++) {
      if (entries.get(i).column().id() == column.id()) {
        return entries.get(i).expression();
      }
    }
    return column;
  }

  private Estimate scan(Relation relation) {
    TableProfile table = estimates.profileOf(relation.table());
    if (table == null) {
      return unknown(relation);
    }
    return new Estimate(
        table.rows,
        true,
        1,
        relation::outputSet,
        column -> {
          TableColumn source = relation.sourceOf(column);
          return table
              .column(source)
              .withOrigins(
                  List.of(new Origin(relation.output().head().id(), table, source, table.rows)));
        });
  }

  private Estimate filter(Filter filter) {
    Estimate input = estimates.of(filter.child());
    // The columns' statistics count NULLs exactly, so tests for those alone need no sample.
    if (filter.child() instanceof Relation relation
        && !filter.conjuncts().forAll(conjunct -> conjunct.is(Operator.IS_NOT_NULL))) {
      TableProfile table = estimates.profileOf(relation.table());
      if (table != null && table.sampledRows() > 0) {
        return SampledFilter.of(filter.conjuncts(), relation, table, input);
      }
    }
    return input.filter(filter.conjuncts());
  }

  private Estimate join(JoinPlan join) {
    Estimate joined =
        estimates.of(join.left()).join(join.type(), estimates.of(join.right()), join.conjuncts());
    return join.type() != JoinType.MARK
        ? joined
        : over(
            join,
            joined,
            joined.rows(),
            column ->
                joined.has(column)
                    ? joined.column(column)
                    : ColumnEstimate.uniform(2, 0, List.of()));
  }

  private Estimate aggregate(Aggregate aggregate) {
    Estimate input = estimates.of(aggregate.child());
    double groups =
        aggregate.isGlobal()
            ? 1
            : input.distinctValues(aggregate.keys().map(NamedExpression::expression));
    ColumnSet keys = ColumnSet.of(aggregate.keys());
    return over(
        aggregate,
        input,
        groups,
        column ->
            keys.contains(column)
                ? input.value(definitionOf(column, aggregate.keys())).grouped(input.rows(), groups)
                : ColumnEstimate.unknown(groups));
  }

  private Estimate groupingSets(GroupingSets grouping) {
    Estimate input = estimates.of(grouping.child());
    double groups =
        grouping
            .sets()
            .map(
                set ->
                    set.isEmpty()
                        ? 1
                        : input.distinctValues(
                            set.map(key -> grouping.keys().get(key).expression())))
            .sum()
            .doubleValue();
    ColumnSet keys = ColumnSet.of(grouping.keys());
    return over(
        grouping,
        input,
        groups,
        column ->
            keys.contains(column)
                ? input.value(definitionOf(column, grouping.keys())).grouped(input.rows(), groups)
                : column.equals(grouping.groupingId())
                    ? ColumnEstimate.uniform(grouping.sets().size(), 0, List.of())
                    : ColumnEstimate.unknown(groups));
  }

  private Estimate cteUse(CteRef use) {
    LogicalPlan definition = estimates.definitionOf(use);
    if (definition == null) {
      return unknown(use);
    }
    Estimate rows = estimates.of(definition);
    return over(
        use,
        rows,
        rows.rows(),
        column -> {
          ColumnEstimate source = rows.column(use.sources().get(use.output().indexOf(column)));
          return source.withOrigins(
              source.origins.stream()
                  .map(origin -> origin.through(use.output().head().id()))
                  .toList());
        });
  }

  private Estimate combination(CombiningPlan node) {
    Array<Estimate> inputs = node.children().map(estimates::of);
    Estimate first = inputs.head();
    boolean isUnion = node instanceof Union;
    double rows = isUnion ? inputs.map(Estimate::rows).sum().doubleValue() : first.rows() / 2;
    return new Estimate(
        rows,
        inputs.forAll(Estimate::isFromStatistics),
        inputs.map(Estimate::depth).max().getOrElse(0) + 1,
        node::outputSet,
        column -> {
          int position = node.output().indexOf(column);
          Array<ColumnEstimate> parts =
              inputs.zipWith(
                  node.children(), (input, child) -> input.column(child.output().get(position)));
          return isUnion
              ? united(parts, inputs.map(Estimate::rows), rows)
              : parts.head().thinned(first.rows(), 0.5);
        });
  }

  /**
   * The inputs of a union are taken to draw on one domain, but for those that list all their
   * values.
   */
  private static ColumnEstimate united(
      Array<ColumnEstimate> parts, Array<Double> sizes, double rows) {
    TreeMap<Double, Double> listed = new TreeMap<>();
    ColumnEstimate widest = parts.head();
    double nulls = 0;
    double unlisted = 0;
    double low = Double.POSITIVE_INFINITY;
    double high = Double.NEGATIVE_INFINITY;
    for (int i = 0; i < parts.size(); i++) {
      ColumnEstimate part = parts.get(i);
      double weight = Chances.clamp(sizes.get(i) / rows);
      for (int value = 0; value < part.listed.size(); value++) {
        listed.merge(part.listed.keys[value], weight * part.listed.shares[value], Double::sum);
      }
      nulls += weight * part.nulls;
      unlisted += part.rest.distinct();
      low = min(low, part.rest.range().low);
      high = max(high, part.rest.range().high);
      widest = part.rest.domain() > widest.rest.domain() ? part : widest;
    }
    ColumnEstimate.Rest rest = widest.rest;
    ValueRange range =
        rest.range().isKnown() && low > Double.NEGATIVE_INFINITY
            ? rest.range().widenedTo(low, high)
            : ValueRange.UNKNOWN;
    double domain = rest.isCounted() ? rest.domain() : unlisted;
    return new ColumnEstimate(
        nulls,
        ListedValues.of(listed),
        new ColumnEstimate.Rest(min(unlisted, domain), domain, range, rest.isCounted()),
        List.of(),
        rows);
  }
}
