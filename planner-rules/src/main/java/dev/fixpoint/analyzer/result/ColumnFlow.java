package dev.fixpoint.analyzer.result;

import dev.fixpoint.analysis.ColumnOrigin;
import dev.fixpoint.analyzer.context.Usage;
import dev.fixpoint.catalog.Table;
import dev.fixpoint.expr.Alias;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.GeneratorCall;
import dev.fixpoint.expr.Operator;
import dev.fixpoint.plan.CombiningPlan;
import dev.fixpoint.plan.CteRef;
import dev.fixpoint.plan.Generate;
import dev.fixpoint.plan.GroupingSets;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.RecursiveRef;
import dev.fixpoint.plan.RecursiveUnion;
import dev.fixpoint.plan.Relation;
import dev.fixpoint.plan.Subquery;
import dev.fixpoint.plan.Values;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Which columns each column of a plan is computed from, back to the tables. */
final class ColumnFlow {
  private final Map<Integer, ColumnOrigin> origins = new HashMap<>();
  private final Map<Integer, Set<Integer>> inputs = new HashMap<>();
  private final Map<Integer, Integer> copies = new HashMap<>();
  private final Map<Integer, Array<ColumnOrigin>> knownSources = new HashMap<>();
  private final Map<Integer, RecursiveUnion> recursions = new HashMap<>();

  ColumnFlow(LogicalPlan plan, List<Usage.Use> uses) {
    uses.stream()
        .filter(use -> use.entry() instanceof Table)
        .forEach(use -> addTable((Table) use.entry(), use.columns()));
    plan.forEachWithSubqueries(this::add);
  }

  /** The table column that a column hands on unchanged. */
  Option<ColumnOrigin> originOf(Column column) {
    int id = column.id();
    while (copies.containsKey(id)) {
      id = copies.get(id);
    }
    return Option.of(origins.get(id));
  }

  Array<ColumnOrigin> sourcesOf(Column column) {
    List<ColumnOrigin> found = new ArrayList<>();
    Set<Integer> seen = new HashSet<>(List.of(column.id()));
    Deque<Integer> pending = new ArrayDeque<>(seen);
    while (!pending.isEmpty()) {
      int id = pending.pop();
      Array<ColumnOrigin> known = knownSources.get(id);
      if (known != null) {
        known.forEach(found::add);
        continue;
      }
      if (origins.containsKey(id)) {
        found.add(origins.get(id));
      }
      inputs.getOrDefault(id, Set.of()).stream().filter(seen::add).forEach(pending::push);
    }
    Array<ColumnOrigin> sources = sorted(found);
    knownSources.put(column.id(), sources);
    return sources;
  }

  static Array<ColumnOrigin> sorted(List<ColumnOrigin> columns) {
    return Array.ofAll(columns).distinctBy(ColumnOrigin::toString).sortBy(ColumnOrigin::toString);
  }

  private void addTable(Table table, Array<Column> columns) {
    for (int i = 0; i < columns.size(); i++) {
      origins.put(columns.get(i).id(), new ColumnOrigin(table, table.columns().get(i)));
    }
  }

  private void add(LogicalPlan node) {
    for (Expression root : node.expressions()) {
      if (root instanceof Alias alias) {
        flows(alias.expression(), alias.column());
      }
    }
    if (node instanceof Relation relation) {
      addTable(relation.table(), relation.output());
    } else if (node instanceof CombiningPlan) {
      node.children().forEach(input -> flowPairwise(input.output(), node.output()));
      node.output().forEach(column -> copies.remove(column.id()));
      if (node instanceof RecursiveUnion union) {
        recursions.put(union.id(), union);
      }
    } else if (node instanceof RecursiveRef ref && recursions.containsKey(ref.unionId())) {
      flowPairwise(recursions.get(ref.unionId()).output(), ref.output());
    } else if (node instanceof CteRef ref) {
      flowPairwise(ref.sources(), ref.output());
    } else if (node instanceof Values values) {
      values.rows().forEach(row -> flowPairwise(row, values.output()));
      node.output().forEach(column -> copies.remove(column.id()));
    } else if (node instanceof GroupingSets sets) {
      sets.keys().forEach(key -> flows(key, sets.groupingId()));
    } else if (node instanceof Generate generate) {
      addGenerated(generate.generator(), generate.generated());
    }
  }

  /** Where the rows are written out, as for UNPIVOT, each column has its own sources. */
  private void addGenerated(GeneratorCall generator, Array<Column> columns) {
    Expression rows = generator.name().equals("inline") ? generator.arguments().head() : generator;
    if (rows.is(Operator.MAKE_ARRAY)
        && rows.children().forAll(row -> row.is(Operator.MAKE_STRUCT))) {
      rows.children().forEach(row -> flowPairwise(row.children(), columns));
      columns.forEach(column -> copies.remove(column.id()));
    } else if (generator.name().equals("stack")) {
      Array<Expression> cells = generator.arguments().tail();
      for (int i = 0; i < cells.size(); i++) {
        flows(cells.get(i), columns.get(i % columns.size()));
      }
      columns.forEach(column -> copies.remove(column.id()));
    } else {
      columns.forEach(column -> flows(generator, column));
    }
  }

  private void flowPairwise(Array<? extends Expression> values, Array<Column> columns) {
    for (int i = 0; i < columns.size(); i++) {
      flows(values.get(i), columns.get(i));
    }
  }

  /** A subquery contributes what it selects, and not what it is filtered by. */
  private void flows(Expression value, Column into) {
    Set<Integer> sources = inputs.computeIfAbsent(into.id(), id -> new LinkedHashSet<>());
    value.forEach(
        node -> {
          if (node instanceof Column column) {
            sources.add(column.id());
          } else if (node instanceof Subquery subquery && subquery.kind() != Subquery.Kind.EXISTS) {
            subquery.plan().output().forEach(column -> sources.add(column.id()));
          }
        });
    if (value instanceof Column original) {
      copies.put(into.id(), original.id());
    }
  }
}
