package dev.fixpoint.optimizer.subquery;

import dev.fixpoint.expr.Alias;
import dev.fixpoint.expr.And;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.ColumnIds;
import dev.fixpoint.expr.ColumnSet;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.optimizer.order.RowNumbers;
import dev.fixpoint.plan.Aggregate;
import dev.fixpoint.plan.CteRef;
import dev.fixpoint.plan.Filter;
import dev.fixpoint.plan.Join;
import dev.fixpoint.plan.JoinType;
import dev.fixpoint.plan.LateralJoin;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Substitution;
import dev.fixpoint.plan.Window;
import dev.fixpoint.plan.With;
import io.vavr.collection.Array;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The outer rows for which the right side of a lateral join must be computed.
 *
 * <p>Usually its members are the distinct combinations of the correlated values, which are their
 * own keys. That will not do if equal values can differ (0.0 and -0.0), or if the right side is
 * nondeterministic. Then each outer row is a member, and its key is a row number.
 */
final class Domain {
  private final LateralJoin join;
  private final ColumnIds ids;
  private final Expression guard;
  private final Array<Column> correlated;
  private final boolean byRowNumber;
  private final List<With> enclosing = new ArrayList<>();
  private final SharedPlan source;
  private final Array<Column> keys;
  private final LogicalPlan left;

  /** Only the left rows for which the guard is true are members. */
  Domain(LateralJoin join, Expression guard, ColumnIds ids) {
    this.join = join;
    this.ids = ids;
    this.guard = guard;
    ColumnSet correlation = join.correlation();
    List<LogicalPlan> path = pathToSource(correlation.union(guardColumns()));
    LogicalPlan rows = path.get(path.size() - 1);
    this.correlated = Plans.columnsOf(rows, correlation);
    this.byRowNumber =
        correlated.isEmpty()
            || !join.right().isDeterministic()
            || !correlated.forAll(column -> column.type().equalMeansIdentical());
    Window numbered = byRowNumber ? RowNumbers.identifying(rows, ids) : null;
    this.keys = numbered == null ? correlated : Array.of(RowNumbers.columnOf(numbered));
    this.source = SharedPlan.of(numbered == null ? rows : numbered, ids);
    this.left = rebuild(path);
  }

  /** The left columns that the right side reads. */
  Array<Column> correlated() {
    return correlated;
  }

  /** A new plan with one row for each member. */
  Keyed members() {
    ColumnSet needed = ColumnSet.of(keys).union(ColumnSet.of(correlated)).union(guardColumns());
    Array<Column> columns = Plans.columnsOf(source.original(), needed);
    CteRef use = source.read(columns, ids);
    Substitution renaming = Substitution.of(columns, use.output());
    LogicalPlan rows = Filter.of(Array.of(renaming.apply(guard)), use);
    Array<Column> newKeys = keys.map(key -> (Column) renaming.valueOf(key));
    return new Keyed(
        byRowNumber ? rows : Aggregate.grouped(newKeys, Array.empty(), rows),
        newKeys,
        correlated.map(column -> (Column) renaming.valueOf(column)));
  }

  /**
   * Takes the members from the rows themselves, if conditions equate each correlated column with a
   * value of theirs; null otherwise. That saves the join with the domain, but makes members of
   * values that no outer row has, so nothing may be able to fail for those.
   */
  @Nullable Keyed membersAmong(LogicalPlan rows, Array<Expression> conditions) {
    if (byRowNumber || join.right().canFail()) {
      return null;
    }
    List<Alias> values = new ArrayList<>();
    for (Column outer : correlated) {
      Expression value = valueEquatedWith(outer, conditions, rows.outputSet());
      if (value == null) {
        return null;
      }
      values.add(new Alias(value, ids.freshLike(outer)));
    }
    return keyedBy(Plans.extended(rows, values), Array.ofAll(values).map(Alias::column));
  }

  /** Describes a plan that has kept only the keys of its input. */
  Keyed keyedBy(LogicalPlan plan, Array<Column> newKeys) {
    return new Keyed(plan, newKeys, byRowNumber ? Array.empty() : newKeys);
  }

  /** The rows, and one of NULLs for each member that has none. */
  Keyed padding(Keyed rows) {
    Keyed all = members();
    return all.withPlan(
        new Join(JoinType.LEFT, all.plan(), rows.plan(), Plans.agree(all.keys(), rows.keys())));
  }

  /** The plain join in which each left row meets the rows of its own member. */
  LogicalPlan joinBack(Keyed right) {
    Join plain =
        join.asJoin(right.plan(), And.of(Plans.agree(keys, right.keys()), join.condition()));
    LogicalPlan result = source.around(plain.withSides(left, right.plan()));
    for (int i = enclosing.size() - 1; i >= 0; i--) {
      result = enclosing.get(i).with(enclosing.get(i).definition(), result);
    }
    return result;
  }

  private static @Nullable Expression valueEquatedWith(
      Column outer, Array<Expression> conditions, ColumnSet inner) {
    for (Expression condition : conditions) {
      int side = Plans.isEquality(condition) ? condition.children().indexOf(outer) : -1;
      Expression value = side < 0 ? outer : condition.children().get(1 - side);
      if (value.references().isSubsetOf(inner)
          && Plans.isCopyable(value)
          && value.type().equals(outer.type())) {
        return value;
      }
    }
    return null;
  }

  private ColumnSet guardColumns() {
    return guard.references().intersect(join.left().outputSet());
  }

  /**
   * Goes below the joins that earlier subqueries left, so that many subqueries over one input share
   * just that input.
   */
  private List<LogicalPlan> pathToSource(ColumnSet needed) {
    List<LogicalPlan> path = new ArrayList<>();
    LogicalPlan node = join.left();
    path.add(node);
    while (join.right().isDeterministic()) {
      LogicalPlan below = inputToDrawFrom(node);
      if (below == null || !needed.isSubsetOf(below.outputSet())) {
        break;
      }
      node = below;
      path.add(node);
    }
    return path;
  }

  /** An input with the same values; with more only if computing the right side for them is safe. */
  private @Nullable LogicalPlan inputToDrawFrom(LogicalPlan node) {
    if (node instanceof With with) {
      return with.body();
    }
    boolean mayWiden = !join.right().canFail();
    if (node instanceof Join earlier) {
      JoinType type = earlier.type();
      boolean keepsAll = type == JoinType.LEFT || type == JoinType.SINGLE || type == JoinType.MARK;
      boolean filters = type == JoinType.SEMI || type == JoinType.ANTI;
      return keepsAll || (filters && mayWiden) ? earlier.left() : null;
    }
    return mayWiden && node instanceof Filter filter && inputToDrawFrom(filter.child()) != null
        ? filter.child()
        : null;
  }

  /** The left side over the shared source. CTEs on the way move out, to be seen from the right. */
  private LogicalPlan rebuild(List<LogicalPlan> path) {
    LogicalPlan result = source.original();
    for (int i = path.size() - 2; i >= 0; i--) {
      LogicalPlan node = path.get(i);
      if (node instanceof With with) {
        enclosing.add(0, with);
      } else if (result == node.children().get(0)) {
        result = node;
      } else {
        result = node.withChildren(node.children().update(0, result));
      }
    }
    return result;
  }
}
