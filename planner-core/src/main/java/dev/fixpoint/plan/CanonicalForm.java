package dev.fixpoint.plan;

import dev.fixpoint.expr.Alias;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.ColumnIds;
import dev.fixpoint.expr.ColumnSet;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.NamedExpression;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.tree.support.DeepStack;
import io.vavr.collection.Array;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A form in which plans, or expressions, are equal if they differ only in their spelling: in ids,
 * in the names of columns, tables' aliases and CTEs, in projections that only rename, and in the
 * order of commutative operands.
 *
 * <pre>SELECT s.a AS x FROM t s WHERE 1 &lt; s.a   and   SELECT a FROM t WHERE a &gt; 1</pre>
 *
 * Two with equal forms give the same rows, column for column. The form serves as a key, and is not
 * for running: with the operands of AND and OR in another order, a guard may come too late.
 */
public final class CanonicalForm {
  private final Map<Integer, Column> columns = new HashMap<>();
  private final Map<Integer, Integer> ctes = new HashMap<>();
  private int nextId;

  private CanonicalForm(int firstId) {
    this.nextId = firstId;
  }

  /** The columns and CTEs of an enclosing query keep their ids. */
  public static LogicalPlan of(LogicalPlan plan) {
    int firstId = idAfterFreeOnes(plan);
    LogicalPlan form =
        DeepStack.callFor(plan.height(), () -> new CanonicalForm(firstId).plan(plan));
    return form.contains(Trait.SUBQUERY) ? Renumbering.copy(form, new ColumnIds(firstId)) : form;
  }

  /** The columns that the expression reads keep their ids. */
  public static Expression of(Expression expression) {
    return expression.transformUp(
        node ->
            node instanceof Subquery subquery
                ? subquery.mapPlan(CanonicalForm::of)
                : OperandOrder.sorted(node));
  }

  private static int idAfterFreeOnes(LogicalPlan plan) {
    ColumnSet.Builder free = ColumnSet.builder().addAll(plan.outerReferences());
    if (plan.contains(Trait.CTE_REF) || plan.contains(Trait.RECURSIVE_REF)) {
      // The walk meets each CTE's definition before its uses.
      Set<Integer> defined = new HashSet<>();
      plan.forEachWithSubqueries(
          node -> {
            if (node instanceof With with) {
              defined.add(with.id());
            } else if (node instanceof RecursiveUnion union) {
              defined.add(union.id());
            } else if (node instanceof CteRef ref && !defined.contains(ref.cteId())) {
              free.add(ref.cteId()).addAll(ColumnSet.of(ref.sources()));
            } else if (node instanceof RecursiveRef ref && !defined.contains(ref.unionId())) {
              free.add(ref.unionId());
            }
          });
    }
    int[] ids = free.build().ids();
    return ids.length == 0 ? 0 : ids[ids.length - 1] + 1;
  }

  private LogicalPlan plan(LogicalPlan original) {
    if (original instanceof SubqueryAlias alias) {
      return plan(alias.child());
    }
    LogicalPlan node =
        Renumbering.withCteIds(
                original, this::defineCte, id -> ctes.getOrDefault(id, id), name -> "")
            .mapChildren(this::plan);
    if (node instanceof CteRef ref) {
      node = new CteRef(ref.cteId(), ref.name(), ref.output(), ref.sources().map(this::use));
    }
    if (!node.declaredColumns().isEmpty()) {
      // A scan, ours or an engine's, tells its columns by their names.
      boolean keepsNames =
          node instanceof Relation || (node.children().isEmpty() && node.contains(Trait.FOREIGN));
      node =
          node.withDeclaredColumns(
              node.declaredColumns()
                  .map(column -> define(column, keepsNames ? column.name() : "")));
    }
    return node instanceof Project project ? project(project) : node.mapExpressions(this::entry);
  }

  private LogicalPlan project(Project project) {
    LogicalPlan child = project.child();
    ColumnSet.Builder handedOn = ColumnSet.builder();
    List<NamedExpression> items = new ArrayList<>();
    for (NamedExpression item : project.items()) {
      Expression value = expression(item.expression());
      if (value instanceof Column column
          && child.outputSet().contains(column)
          && !handedOn.contains(column)) {
        handedOn.add(column);
        columns.put(item.column().id(), column);
        items.add(column);
      } else {
        items.add(new Alias(value, define(item.column(), "")));
      }
    }
    return Project.of(
        Array.ofAll(items),
        child instanceof Project below && below.onlySelectsColumns() ? below.child() : child);
  }

  private Expression entry(Expression root) {
    return root instanceof Alias alias
        ? new Alias(expression(alias.expression()), define(alias.column(), ""))
        : expression(root);
  }

  private Expression expression(Expression root) {
    return root.transformUp(
        node -> {
          if (node instanceof Column column) {
            return use(column);
          }
          return node instanceof Subquery subquery
              ? subquery.mapPlan(this::subquery)
              : OperandOrder.sorted(node);
        });
  }

  /** All subqueries of an expression start at one id, so their order leaves no trace in them. */
  private LogicalPlan subquery(LogicalPlan plan) {
    int firstId = nextId;
    LogicalPlan form = plan(plan);
    nextId = firstId;
    return form;
  }

  private Column use(Column column) {
    return columns.getOrDefault(column.id(), column);
  }

  private Column define(Column column, String name) {
    Column numbered = new Column(nextId++, name, column.type());
    columns.put(column.id(), numbered);
    return numbered;
  }

  private int defineCte(int id) {
    ctes.put(id, nextId);
    return nextId++;
  }
}
