package dev.fixpoint.plan;

import dev.fixpoint.expr.Alias;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.ColumnSet;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.NodeWriter;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.tree.support.Trees;
import io.vavr.collection.Array;

/**
 * Aggregates once for each of several sets of keys. A row has all the keys, with NULL for those
 * outside its set, then the grouping id, then the aggregates. An empty set gives its row on empty
 * input too, and a set that is listed twice gives its rows twice.
 */
public final class GroupingSets extends UnaryPlan {
  private final Array<Alias> keys;
  private final Array<Array<Integer>> sets;
  private final Column groupingId;
  private final Array<Alias> aggregates;

  /**
   * @param keys aliases even where they are columns, since they can be NULL where the input is not
   * @param sets each as ascending positions among the keys
   * @param groupingId a bigint; see {@link #groupingIdOf}
   */
  public GroupingSets(
      Array<Alias> keys,
      Array<Array<Integer>> sets,
      Column groupingId,
      Array<Alias> aggregates,
      LogicalPlan child) {
    super(Trait.GROUPING_SETS, child, keys.appendAll(aggregates));
    this.keys = keys;
    this.sets = sets;
    this.groupingId = groupingId;
    this.aggregates = aggregates;
  }

  public Array<Alias> keys() {
    return keys;
  }

  public Array<Array<Integer>> sets() {
    return sets;
  }

  /** Whether there is a grand total, which has its row on empty input too. */
  public boolean hasEmptySet() {
    return sets.exists(Array::isEmpty);
  }

  /** The keys that no set replaces by NULL. */
  public Array<Alias> keysOfEverySet() {
    return Array.range(0, keys.size())
        .filter(position -> sets.forAll(set -> set.contains(position)))
        .map(keys::get);
  }

  public Column groupingId() {
    return groupingId;
  }

  public Array<Alias> aggregates() {
    return aggregates;
  }

  /** One bit for each key, the last key's lowest, that is 1 if the key is outside the set. */
  public long groupingIdOf(Array<Integer> set) {
    long id = keys.size() == Long.SIZE ? -1L : (1L << keys.size()) - 1;
    for (int position : set) {
      id &= ~(1L << (keys.size() - 1 - position));
    }
    return id;
  }

  public GroupingSets withAggregates(Array<Alias> replacements) {
    return replacements == aggregates
        ? this
        : new GroupingSets(keys, sets, groupingId, replacements, child());
  }

  @Override
  public Array<Column> declaredColumns() {
    return Array.of(groupingId);
  }

  @Override
  public LogicalPlan withDeclaredColumns(Array<Column> columns) {
    return new GroupingSets(keys, sets, columns.get(0), aggregates, child());
  }

  @Override
  LogicalPlan copy(LogicalPlan child, Array<Expression> expressions) {
    return new GroupingSets(
        Trees.narrow(expressions.take(keys.size())),
        sets,
        groupingId,
        Trees.narrow(expressions.drop(keys.size())),
        child);
  }

  @Override
  protected Array<Column> computeOutput() {
    return columnsOf(keys).append(groupingId).appendAll(columnsOf(aggregates));
  }

  @Override
  ColumnSet computeOutputSet() {
    return ColumnSet.of(output());
  }

  @Override
  protected void write(NodeWriter out) {
    out.list(keys).text(", sets [");
    for (int i = 0; i < sets.size(); i++) {
      out.call(i == 0 ? "" : ", ", sets.get(i).map(position -> keys.get(position).column()));
    }
    out.text("] AS ").expression(groupingId).text(", ").list(aggregates);
  }

  @Override
  protected Object details() {
    return detailsOf(keys.size(), sets);
  }
}
