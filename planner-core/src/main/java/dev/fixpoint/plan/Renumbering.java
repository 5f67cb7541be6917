package dev.fixpoint.plan;

import dev.fixpoint.expr.Alias;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.ColumnIds;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.tree.support.DeepStack;
import java.util.HashMap;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import java.util.function.UnaryOperator;

/**
 * Copies a plan with fresh ids for all the columns and CTEs that it defines, so that the copy can
 * stand in one plan with the original. Outer references and uses of outer CTEs stay.
 */
public final class Renumbering {
  private final ColumnIds ids;
  private final Map<Integer, Column> columns = new HashMap<>();
  private final Map<Integer, Integer> ctes = new HashMap<>();

  private Renumbering(ColumnIds ids) {
    this.ids = ids;
  }

  /**
   * The copy's output corresponds to the original's by position. A rule has the ids from its
   * context.
   */
  public static LogicalPlan copy(LogicalPlan plan, ColumnIds ids) {
    return DeepStack.callFor(plan.height(), () -> new Renumbering(ids).plan(plan));
  }

  /** Copies an expression with fresh ids inside its subqueries, so that it can be used again. */
  public static Expression copy(Expression expression, ColumnIds ids) {
    return expression.transformUp(
        Trait.SUBQUERY,
        node ->
            node instanceof Subquery subquery ? subquery.mapPlan(plan -> copy(plan, ids)) : node);
  }

  private LogicalPlan plan(LogicalPlan original) {
    LogicalPlan node =
        withCteIds(original, this::defineCte, id -> ctes.getOrDefault(id, id), name -> name)
            .mapChildren(this::plan);
    if (node instanceof CteRef ref) {
      node = new CteRef(ref.cteId(), ref.name(), ref.output(), ref.sources().map(this::use));
    }
    if (!node.declaredColumns().isEmpty()) {
      node = node.withDeclaredColumns(node.declaredColumns().map(this::define));
    }
    return node.mapExpressions(root -> root.transformUp(this::expression));
  }

  /** The node with another id and name for the CTE that it defines or uses. */
  static LogicalPlan withCteIds(
      LogicalPlan node,
      IntUnaryOperator defined,
      IntUnaryOperator used,
      UnaryOperator<String> named) {
    if (node instanceof With with) {
      return new With(
          defined.applyAsInt(with.id()), named.apply(with.name()), with.definition(), with.body());
    }
    if (node instanceof RecursiveUnion union) {
      return new RecursiveUnion(
          defined.applyAsInt(union.id()),
          union.isAll(),
          union.maxLevels(),
          union.anchor(),
          union.step(),
          union.output());
    }
    if (node instanceof CteRef ref) {
      return new CteRef(
          used.applyAsInt(ref.cteId()), named.apply(ref.name()), ref.output(), ref.sources());
    }
    if (node instanceof RecursiveRef ref) {
      return new RecursiveRef(used.applyAsInt(ref.unionId()), ref.output());
    }
    return node;
  }

  private Expression expression(Expression node) {
    if (node instanceof Column column) {
      return use(column);
    }
    if (node instanceof Alias alias) {
      return new Alias(alias.expression(), define(alias.column()));
    }
    return node instanceof Subquery subquery ? subquery.mapPlan(this::plan) : node;
  }

  private Column use(Column column) {
    return columns.getOrDefault(column.id(), column);
  }

  private Column define(Column column) {
    Column fresh = ids.freshLike(column);
    columns.put(column.id(), fresh);
    return fresh;
  }

  private int defineCte(int id) {
    int fresh = ids.nextId();
    ctes.put(id, fresh);
    return fresh;
  }
}
