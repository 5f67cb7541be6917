package dev.fixpoint.optimizer.subquery;

import static java.util.Objects.requireNonNull;

import dev.fixpoint.expr.Alias;
import dev.fixpoint.expr.And;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.ColumnIds;
import dev.fixpoint.expr.ColumnSet;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.plan.Aggregate;
import dev.fixpoint.plan.CteRef;
import dev.fixpoint.plan.Filter;
import dev.fixpoint.plan.Join;
import dev.fixpoint.plan.JoinType;
import dev.fixpoint.plan.LateralJoin;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Substitution;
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
final class OuterDomain {
  private final LateralJoin join;
  private final ColumnIds ids;
  private final Expression guard;
  private final Array<Column> correlated;
  private final boolean byRowNumber;
  private final SharedPlan source;
  private final Array<Column> keys;
  private final Array<Column> needed;

  /** Only the left rows for which the guard is true are members. */
  OuterDomain(LateralJoin join, OuterRows left, Expression guard, ColumnIds ids) {
    this.join = join;
    this.ids = ids;
    this.guard = guard;
    ColumnSet read =
        join.correlation().union(guard.references().intersect(join.left().outputSet()));
    this.correlated = left.columns(join.correlation());
    this.byRowNumber =
        correlated.isEmpty()
            || !join.right().isDeterministic()
            || !correlated.forAll(column -> column.type().equalMeansIdentical());
    OuterRows.Source shared = left.share(read, byRowNumber, !join.right().canFail());
    this.source = shared.shared();
    this.keys = byRowNumber ? Array.of(requireNonNull(shared.number())) : correlated;
    this.needed = left.columns(read.union(ColumnSet.of(keys)));
  }

  /** The left columns that the right side reads. */
  Array<Column> correlated() {
    return correlated;
  }

  /** A new plan with one row for each member. */
  Keyed members() {
    CteRef use = source.read(needed, ids);
    Substitution renaming = Substitution.of(needed, use.output());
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
  Join joinBack(Keyed right) {
    return join.asJoin(right.plan(), And.of(Plans.agree(keys, right.keys()), join.condition()));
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
}
