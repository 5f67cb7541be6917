package dev.fixpoint.plan;

import static java.util.Objects.requireNonNull;

import dev.fixpoint.expr.Alias;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.ColumnSet;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.NamedExpression;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.tree.support.DeepStack;
import io.vavr.collection.Array;
import java.util.HashMap;
import java.util.Map;

/**
 * Replaces columns by expressions, in correlated subqueries too. Replacements are used as they are:
 * the caller sees to it that none is nondeterministic or holds a subquery and is used twice.
 */
public final class Substitution {
  private final Map<Integer, Expression> replacements = new HashMap<>();
  private final ColumnSet replaced;

  private Substitution(Array<Column> columns, Array<? extends Expression> values) {
    for (int i = 0; i < columns.size(); i++) {
      replacements.put(columns.get(i).id(), values.get(i));
    }
    replaced = ColumnSet.of(columns);
  }

  /** Replaces each column by the value at its position. */
  public static Substitution of(Array<Column> columns, Array<? extends Expression> values) {
    return new Substitution(columns, values);
  }

  /** Replaces each column that an alias among the entries defines by that alias's expression. */
  public static Substitution inlining(Array<? extends NamedExpression> entries) {
    Array<? extends NamedExpression> aliases = entries.filter(entry -> entry instanceof Alias);
    return new Substitution(
        aliases.map(NamedExpression::column), aliases.map(NamedExpression::expression));
  }

  /** The columns that get replaced. */
  public ColumnSet columns() {
    return replaced;
  }

  /** What a column becomes. */
  public Expression valueOf(Column column) {
    return replaced.contains(column) ? requireNonNull(replacements.get(column.id())) : column;
  }

  /** The expression with the columns replaced; itself if it reads none of them. */
  public Expression apply(Expression expression) {
    return replaced.isEmpty() ? expression : expression.transformUp(Trait.COLUMN, this::replace);
  }

  /** Rewrites an entry of a select list so that it still gives the same column. */
  public NamedExpression applyToEntry(NamedExpression entry) {
    return entry.withExpression(apply(entry.expression()));
  }

  /** Replaces the outer references of a whole plan. */
  public LogicalPlan applyToOuterReferences(LogicalPlan plan) {
    if (!plan.outerReferences().intersects(replaced)) {
      return plan;
    }
    return DeepStack.callFor(
        plan.height(),
        () -> plan.mapChildren(this::applyToOuterReferences).mapExpressions(this::apply));
  }

  private Expression replace(Expression node) {
    if (node instanceof Column column) {
      return valueOf(column);
    }
    return node instanceof Subquery subquery
        ? subquery.mapPlan(this::applyToOuterReferences)
        : node;
  }
}
