package dev.fixpoint.interop.substrait.lowering;

import dev.fixpoint.builtin.Builtins;
import dev.fixpoint.expr.Alias;
import dev.fixpoint.expr.Case;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.ColumnIds;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Expressions;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.NamedExpression;
import dev.fixpoint.plan.GroupingSets;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Project;
import dev.fixpoint.plan.support.GroupingBit;
import io.vavr.collection.Array;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/**
 * Computes the grouping id from keys. Substrait numbers the sets in a last field, but consumers put
 * other numbers there. So each key gets a constant beside it in its sets, which is NULL in just the
 * rows of the other sets.
 *
 * <p>The keys are also put in the order in which the sets first name them, the only one on which
 * consumers agree.
 */
final class GroupingIdLowering {
  private final ColumnIds ids;
  private final Set<Column> known = new HashSet<>();

  GroupingIdLowering(ColumnIds ids) {
    this.ids = ids;
  }

  void note(GroupingSets grouping) {
    known.add(grouping.groupingId());
  }

  LogicalPlan lower(GroupingSets grouping, boolean isIdRead) {
    note(grouping);
    Array<Integer> order = grouping.sets().flatMap(Function.identity()).distinct();
    List<Alias> keys = new ArrayList<>();
    List<Integer> owners = new ArrayList<>();
    Expression id = Literal.of(grouping.groupingIdOf(order));
    for (int position : order) {
      keys.add(grouping.keys().get(position));
      owners.add(position);
      if (isIdRead && !grouping.sets().forAll(set -> set.contains(position))) {
        Alias witness = ids.alias(Literal.of(position), "grouped");
        keys.add(witness);
        owners.add(position);
        Literal bit = Literal.of(1L << (grouping.keys().size() - 1 - position));
        id =
            Builtins.call(
                "+", id, Case.of(Expressions.isNull(witness.column()), bit, Literal.of(0L)));
      }
    }
    Array<Array<Integer>> sets =
        grouping
            .sets()
            .map(set -> Array.range(0, keys.size()).filter(key -> set.contains(owners.get(key))));
    // Substrait has no aggregation without fields.
    Array<Alias> aggregates =
        keys.isEmpty() && grouping.aggregates().isEmpty()
            ? Array.of(ids.alias(Builtins.call("count", Literal.of(1)), "rows"))
            : grouping.aggregates();
    LogicalPlan lowered =
        new GroupingSets(
            Array.ofAll(keys),
            sets,
            ids.freshLike(grouping.groupingId()),
            aggregates,
            grouping.child());
    Expression computedId = id;
    return new Project(
        grouping
            .output()
            .filter(column -> isIdRead || !column.equals(grouping.groupingId()))
            .map(
                column ->
                    column.equals(grouping.groupingId())
                        ? new Alias(computedId, column)
                        : entryOf(column, lowered)),
        lowered);
  }

  /** A key that is in no set is NULL in every row. */
  private static NamedExpression entryOf(Column column, LogicalPlan lowered) {
    return lowered.outputSet().contains(column)
        ? column
        : new Alias(Literal.nullOf(column.type()), column);
  }

  /** {@code grouping(k)} takes a bit of the id. More consumers can divide than can shift. */
  Expression lowerBits(Expression expression) {
    GroupingBit read = GroupingBit.readBy(expression);
    return read == null || !known.contains(read.id()) || read.bit() == Long.SIZE - 1
        ? expression
        : Builtins.call(
            "%", Builtins.call("div", read.id(), Literal.of(1L << read.bit())), Literal.of(2L));
  }
}
