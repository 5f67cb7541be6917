package dev.fixpoint.optimizer.subquery;

import dev.fixpoint.expr.Alias;
import dev.fixpoint.expr.And;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.ColumnIds;
import dev.fixpoint.expr.ColumnSet;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.plan.Advice;
import dev.fixpoint.plan.Aggregate;
import dev.fixpoint.plan.Distinct;
import dev.fixpoint.plan.Filter;
import dev.fixpoint.plan.Generate;
import dev.fixpoint.plan.Join;
import dev.fixpoint.plan.JoinType;
import dev.fixpoint.plan.Limit;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Project;
import dev.fixpoint.plan.Sort;
import dev.fixpoint.plan.SubqueryAlias;
import dev.fixpoint.plan.UnaryPlan;
import dev.fixpoint.plan.Window;
import dev.fixpoint.plan.With;
import io.vavr.collection.Array;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Moves the correlated conditions of a plan to its top, where they can become a join's. That is how
 * the common subqueries are unnested, with no need for a {@link OuterDomain}.
 *
 * <pre>
 * Aggregate([k], f, Filter(i = outer, x))  →  Filter(i = outer, Aggregate([k, i], f, x))</pre>
 *
 * A condition passes a node that treats each row by itself. It passes an aggregate, a window or a
 * limit only as an equality, whose inner side then partitions the rows: the rows that one outer row
 * sees are exactly one partition.
 */
final class PullupCorrelatedPredicates {
  /** Stands for the rows of an uncorrelated plan that satisfy the conditions. */
  record Pulled(LogicalPlan plan, Array<Expression> conditions) {}

  private final ColumnSet correlation;

  private final ColumnIds ids;

  PullupCorrelatedPredicates(ColumnSet correlation, ColumnIds ids) {
    this.correlation = correlation;
    this.ids = ids;
  }

  /** Null if a correlated reference would remain. The result may have more columns. */
  @Nullable Pulled from(LogicalPlan plan) {
    if (!isCorrelated(plan)) {
      return new Pulled(plan, Array.empty());
    }
    if (plan instanceof Join join) {
      return fromJoin(join);
    }
    if (plan instanceof With with && !isCorrelated(with.definition())) {
      Pulled body = from(with.body());
      return body == null
          ? null
          : new Pulled(with.with(with.definition(), body.plan), body.conditions);
    }
    if (!(plan instanceof UnaryPlan node)
        || (!(node instanceof Filter) && node.references().intersects(correlation))) {
      return null;
    }
    Pulled input = from(node.child());
    return input == null ? null : through(node, input);
  }

  private @Nullable Pulled through(UnaryPlan node, Pulled input) {
    if (node instanceof Filter filter) {
      List<Expression> staying = new ArrayList<>();
      Array<Expression> pulled = split(filter.conjuncts(), staying);
      return pulled == null
          ? null
          : new Pulled(Filter.of(staying, input.plan), input.conditions.appendAll(pulled));
    }
    if (node instanceof Project project) {
      ColumnSet needed = ColumnSet.referencedBy(input.conditions);
      return new Pulled(
          Plans.exposing(new Project(project.items(), input.plan), needed), input.conditions);
    }
    if (node instanceof Sort
        || node instanceof Generate
        || node instanceof SubqueryAlias
        || node instanceof Advice) {
      return new Pulled(node.withChild(input.plan), input.conditions);
    }
    // A global aggregate and a grouping set give a row on no input, and nothing leaves a barrier.
    boolean canBePartitioned =
        node instanceof Distinct
            || node instanceof Window
            || node instanceof Limit
            || (node instanceof Aggregate sums && !sums.isGlobal());
    return canBePartitioned ? throughPartitions(node, input) : null;
  }

  private @Nullable Pulled throughPartitions(UnaryPlan node, Pulled input) {
    List<Alias> computed = new ArrayList<>();
    List<Column> keys = new ArrayList<>();
    List<Expression> conditions = new ArrayList<>();
    for (Expression condition : input.conditions) {
      if (!condition.references().intersects(input.plan.outputSet())) {
        conditions.add(condition);
        continue;
      }
      int side = innerSideOf(condition, input.plan.outputSet());
      if (side < 0) {
        return null;
      }
      Column key = Plans.named(condition.children().get(side), input.plan, computed, ids);
      keys.add(key);
      conditions.add(condition.withChildren(condition.children().update(side, key)));
    }
    LogicalPlan rows = Plans.extended(input.plan, computed);
    return new Pulled(
        Partitioning.of(node, rows, Array.ofAll(keys).distinct(), ids), Array.ofAll(conditions));
  }

  /** Which operand of an equality reads only inner rows while the other reads none; else -1. */
  private int innerSideOf(Expression condition, ColumnSet inner) {
    if (Plans.isEquality(condition)) {
      for (int side = 0; side < 2; side++) {
        if (!condition.children().get(side).references().intersects(correlation)
            && !condition.children().get(1 - side).references().intersects(inner)) {
          return side;
        }
      }
    }
    return -1;
  }

  /** A single join is not passed: it would fail for rows that no outer row asks for. */
  private @Nullable Pulled fromJoin(Join join) {
    JoinType type = join.type();
    boolean isInner = type == JoinType.INNER;
    if (type == JoinType.SINGLE
        || (type.padsLeft() && isCorrelated(join.left()))
        || (!isInner && type != JoinType.RIGHT && isCorrelated(join.right()))
        || (!isInner && join.references().intersects(correlation))) {
      return null;
    }
    List<Expression> staying = new ArrayList<>();
    Array<Expression> own = split(join.conjuncts(), staying);
    Pulled left = own == null ? null : from(join.left());
    Pulled right = left == null ? null : from(join.right());
    if (own == null || left == null || right == null) {
      return null;
    }
    return new Pulled(
        join.with(left.plan, right.plan, And.of(staying)),
        left.conditions.appendAll(right.conditions).appendAll(own));
  }

  /** The correlated conjuncts, or null if one cannot move; the others are added to a list. */
  private @Nullable Array<Expression> split(Array<Expression> conjuncts, List<Expression> staying) {
    List<Expression> pulled = new ArrayList<>();
    for (Expression conjunct : conjuncts) {
      if (!conjunct.references().intersects(correlation)) {
        staying.add(conjunct);
      } else if (Hoisting.findsWorkIn(conjunct)) {
        return null;
      } else {
        pulled.add(conjunct);
      }
    }
    return Array.ofAll(pulled);
  }

  private boolean isCorrelated(LogicalPlan plan) {
    return plan.outerReferences().intersects(correlation);
  }
}
