package dev.fixpoint.testkit.shrink;

import dev.fixpoint.compare.rows.PlanTables;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.plan.Aggregate;
import dev.fixpoint.plan.GroupingSets;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Project;
import dev.fixpoint.plan.Sort;
import dev.fixpoint.plan.Substitution;
import dev.fixpoint.plan.Union;
import dev.fixpoint.plan.Values;
import dev.fixpoint.plan.Window;
import io.vavr.collection.Array;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;

/** The steps that take out plan nodes, or the items, keys, functions and rows that they list. */
final class NodeSteps {
  private NodeSteps() {}

  static Iterable<Supplier<LogicalPlan>> withoutNodes(LogicalPlan plan) {
    List<Supplier<LogicalPlan>> steps = new ArrayList<>();
    Array<LogicalPlan> nodes = PlanTables.nodes(plan);
    nodes.tail().forEach(node -> steps.add(() -> uncorrelated(node)));
    for (LogicalPlan node : nodes.tail()) {
      node.children().forEach(child -> steps.add(() -> Grafting.replace(plan, node, child)));
    }
    return steps;
  }

  /** The plan with NULL for what it reads of an enclosing query. */
  private static LogicalPlan uncorrelated(LogicalPlan plan) {
    Array<Column> outer =
        PlanTables.nodes(plan)
            .flatMap(LogicalPlan::expressions)
            .flatMap(root -> root.collect(Column.class))
            .filter(plan.outerReferences()::contains)
            .distinct();
    return Substitution.of(outer, outer.map(column -> Literal.nullOf(column.type())))
        .applyToOuterReferences(plan);
  }

  static Iterable<Supplier<LogicalPlan>> withoutEntries(LogicalPlan plan) {
    List<Supplier<LogicalPlan>> steps = new ArrayList<>();
    for (LogicalPlan node : PlanTables.nodes(plan)) {
      shorter(node)
          .forEach(replacement -> steps.add(() -> Grafting.replace(plan, node, replacement.get())));
    }
    return steps;
  }

  /** The list without its first element, without its second, and so on. */
  static <T> Array<Array<T>> omissions(Array<T> list) {
    return Array.tabulate(list.size(), list::removeAt);
  }

  private static Array<Supplier<LogicalPlan>> shorter(LogicalPlan node) {
    if (node instanceof Project project) {
      return omitting(project.items(), 1, items -> new Project(items, project.child()));
    } else if (node instanceof Aggregate aggregate) {
      return omitting(aggregate.aggregates(), 0, aggregate::withAggregates)
          .appendAll(
              omitting(
                  aggregate.keys(),
                  1,
                  keys -> Aggregate.grouped(keys, aggregate.aggregates(), aggregate.child())));
    } else if (node instanceof GroupingSets sets) {
      return omitting(sets.aggregates(), 0, sets::withAggregates)
          .appendAll(
              omitting(
                  sets.sets(),
                  1,
                  rest ->
                      new GroupingSets(
                          sets.keys(), rest, sets.groupingId(), sets.aggregates(), sets.child())));
    } else if (node instanceof Window window) {
      return omitting(window.functions(), 1, functions -> new Window(functions, window.child()));
    } else if (node instanceof Sort sort) {
      return omitting(sort.keys(), 1, keys -> new Sort(keys, sort.child()));
    } else if (node instanceof Values values) {
      return omitting(values.rows(), 0, rows -> Values.of(values.output(), rows))
          .appendAll(
              omitting(
                  positions(node),
                  1,
                  kept ->
                      Values.of(
                          kept.map(node.output()::get),
                          values.rows().map(row -> kept.map(row::get)))));
    } else if (node instanceof Union union) {
      return omitting(union.children(), 2, inputs -> new Union(inputs, union.output()));
    }
    return Array.empty();
  }

  private static Array<Integer> positions(LogicalPlan node) {
    return Array.range(0, node.output().size());
  }

  private static <T> Array<Supplier<LogicalPlan>> omitting(
      Array<T> list, int fewest, Function<Array<T>, LogicalPlan> rebuild) {
    return list.size() <= fewest
        ? Array.empty()
        : omissions(list).map(rest -> () -> rebuild.apply(rest));
  }
}
