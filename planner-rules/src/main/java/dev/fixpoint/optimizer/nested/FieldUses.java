package dev.fixpoint.optimizer.nested;

import dev.fixpoint.catalog.FieldPath;
import dev.fixpoint.expr.Alias;
import dev.fixpoint.expr.Call;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.ColumnIds;
import dev.fixpoint.expr.ColumnSet;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Expressions;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.PlanExpression;
import dev.fixpoint.tree.Trait;
import io.vavr.collection.Array;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;

/** How some expressions read their columns: as a whole, or only by paths such as {@code s.a.b}. */
public final class FieldUses {
  private final Map<Column, Set<Expression>> paths = new LinkedHashMap<>();
  private final ColumnSet.Builder whole = ColumnSet.builder();

  public FieldUses(Array<? extends Expression> expressions) {
    expressions.forEach(root -> root.walk(this::add));
  }

  private boolean add(Expression node) {
    if (node instanceof PlanExpression subquery) {
      whole.addAll(subquery.plan().outerReferences());
      return true;
    }
    Expression base = node;
    while (FieldPath.isStep(base)) {
      base = base.children().head();
    }
    if (!(base instanceof Column column)) {
      return true;
    }
    if (node == base) {
      whole.add(column);
    } else {
      paths.computeIfAbsent(column, key -> new LinkedHashSet<>()).add(node);
    }
    return false;
  }

  public boolean readsWhole(Column column) {
    return whole.contains(column);
  }

  /** The paths by which alone a column is read, without those that lie below another. */
  public Array<Expression> pathsOf(Column column) {
    Set<Expression> all = readsWhole(column) ? Set.of() : paths.getOrDefault(column, Set.of());
    return Array.ofAll(all).reject(path -> path.children().head().exists(all::contains));
  }

  /** The positions of the top-level fields by which alone a column is read, in ascending order. */
  Array<Integer> fieldsOf(Column column) {
    return pathsOf(column)
        .map(
            path -> {
              Expression step = path;
              while (!(step.children().head() instanceof Column)) {
                step = step.children().head();
              }
              return Expressions.positionOf((Call) step);
            })
        .distinct()
        .sorted();
  }

  /** Gives each path a column of its own, named after its last field. */
  public static Array<Alias> extractions(Array<Expression> paths, ColumnIds ids) {
    return paths.map(path -> ids.alias(path, FieldPath.readBy(path).get().fields().last()));
  }

  /** A node that reads the extractions' columns in place of their paths. */
  public static LogicalPlan reading(Array<Alias> extractions, LogicalPlan node) {
    Map<Expression, Expression> columns = new HashMap<>();
    extractions.forEach(alias -> columns.put(alias.expression(), alias.column()));
    return replacing(columns, node);
  }

  static LogicalPlan replacing(Map<Expression, Expression> values, LogicalPlan node) {
    return node.mapExpressions(
        root ->
            root.transformDown(
                Trait.FIELD_ACCESS,
                part -> FieldPath.isStep(part) ? values.getOrDefault(part, part) : part));
  }

  /**
   * A node that reads some top-level fields of a struct from a narrower one that has just those.
   */
  static LogicalPlan readingFrom(
      Column narrow, Array<Integer> fields, Column struct, LogicalPlan node) {
    Map<Expression, Expression> values = new HashMap<>();
    fields.forEachWithIndex(
        (field, i) -> values.put(Expressions.field(struct, field), Expressions.field(narrow, i)));
    return replacing(values, node);
  }
}
