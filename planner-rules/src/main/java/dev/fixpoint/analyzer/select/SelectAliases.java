package dev.fixpoint.analyzer.select;

import dev.fixpoint.expr.Alias;
import dev.fixpoint.expr.ColumnSet;
import dev.fixpoint.expr.NamedExpression;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Project;
import dev.fixpoint.tree.Trait;
import io.vavr.collection.Array;

/** Computes the aliases of a select list ahead of the parts that use them. */
final class SelectAliases {
  private SelectAliases() {}

  /** The columns that need a window function or a generator which is not a node yet. */
  static ColumnSet computedLate(SelectParts parts) {
    ColumnSet late = ColumnSet.of(parts.generated().flatMap(columns -> columns));
    if (late.isEmpty() && !SelectParts.anyContains(parts.items(), Trait.WINDOW_CALL)) {
      return late;
    }
    for (NamedExpression item : parts.items()) {
      if (item instanceof Alias
          && (item.contains(Trait.WINDOW_CALL) || item.references().intersects(late))) {
        late = late.with(item.column());
      }
    }
    return late;
  }

  /** The columns that the aliases among the items define. */
  static ColumnSet definedBy(Array<NamedExpression> items) {
    ColumnSet.Builder defined = ColumnSet.builder();
    for (int i = 0; i < items.size(); i++) {
      if (items.get(i) instanceof Alias alias) {
        defined.add(alias.column());
      }
    }
    return defined.build();
  }

  /**
   * Moves the wanted aliases, and those that they use, into Projects below the SELECT: one for each
   * level of their dependence on each other. So each is computed once, even if it is random.
   */
  static BoundSelect compute(ColumnSet wanted, BoundSelect select) {
    Array<NamedExpression> items = select.remaining().items();
    ColumnSet defined = definedBy(items);
    if (!wanted.intersects(defined)) {
      return select;
    }
    ColumnSet needed = wanted.intersect(defined);
    for (int i = items.size() - 1; i >= 0; i--) {
      if (needed.contains(items.get(i).column())) {
        needed = needed.union(items.get(i).references().intersect(defined));
      }
    }
    LogicalPlan input = select.input();
    for (ColumnSet left = needed; !left.isEmpty(); ) {
      ColumnSet pending = left;
      Array<NamedExpression> level =
          items.filter(
              item -> pending.contains(item.column()) && !item.references().intersects(pending));
      input = new Project(Array.<NamedExpression>narrow(input.output()).appendAll(level), input);
      left = left.minus(ColumnSet.of(level));
    }
    ColumnSet computed = needed;
    return select.above(
        input,
        select
            .remaining()
            .withItems(items.map(item -> computed.contains(item.column()) ? item.column() : item)));
  }
}
