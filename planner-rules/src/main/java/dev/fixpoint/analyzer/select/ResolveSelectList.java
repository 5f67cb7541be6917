package dev.fixpoint.analyzer.select;

import dev.fixpoint.analyzer.context.AnalysisState;
import dev.fixpoint.analyzer.context.AnalyzerRule;
import dev.fixpoint.analyzer.context.Faults;
import dev.fixpoint.analyzer.scope.Entry;
import dev.fixpoint.analyzer.scope.Namespace;
import dev.fixpoint.analyzer.scope.QueryScope;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.ColumnSet;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.NamedExpression;
import dev.fixpoint.expr.SortOrder;
import dev.fixpoint.plan.Distinct;
import dev.fixpoint.plan.Filter;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Project;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.type.TypeKind;
import io.vavr.collection.Array;

/**
 * Turns what is left of a SELECT into nodes: QUALIFY, the select list, DISTINCT and ORDER BY.
 *
 * <pre>Select([a] ORDER BY [b], t)  →  Project([a], Sort([b], Project([a, b], t)))</pre>
 */
public final class ResolveSelectList extends AnalyzerRule<BoundSelect> {
  public ResolveSelectList() {
    super(BoundSelect.class);
  }

  @Override
  protected LogicalPlan apply(BoundSelect select, QueryScope scope, AnalysisState state) {
    if (select.expressionsContain(Trait.WINDOW_CALL)
        || !select.remaining().generators().isEmpty()) {
      return select;
    }
    BoundSelect filtered = select.remaining().qualify().isTrue() ? select : applyQualify(select);
    BoundSelect ready =
        SelectAliases.compute(ColumnSet.referencedBy(filtered.remaining().items()), filtered);
    Array<NamedExpression> items = ready.remaining().items();
    Array<SortOrder> keys = overItems(ready.remaining().orderBy(), items);
    ColumnSet missing =
        ColumnSet.referencedBy(keys)
            .intersect(ready.input().outputSet())
            .minus(ColumnSet.of(items));
    Array<Column> unselected =
        missing.isEmpty() ? Array.empty() : ready.input().output().filter(missing::contains);
    LogicalPlan plan = new Project(items.appendAll(unselected), ready.input());
    if (select.header().distinct()) {
      if (!Faults.anyFailed(items)) {
        requireSelected(keys, missing, select, scope, state);
      }
      plan = distinct(plan);
    }
    plan = select.header().ordering().over(keys, Hints.apply(select.header().hints(), plan, state));
    return named(
        unselected.isEmpty() ? plan : new Project(items.map(NamedExpression::column), plan),
        select,
        state);
  }

  /** The Project of a SELECT that needs nothing more, and otherwise the SELECT. */
  static LogicalPlan finishIfPlain(BoundSelect select, AnalysisState state) {
    SelectParts parts = select.remaining();
    boolean isPlain =
        select.grouping() == null
            && !select.header().distinct()
            && select.header().hints().isEmpty()
            && parts.generators().isEmpty()
            && parts.orderBy().isEmpty()
            && parts.qualify().isTrue()
            && !select.expressionsContain(Trait.WINDOW_CALL)
            && !select.references().intersects(SelectAliases.definedBy(parts.items()));
    return isPlain
        ? state.expose(new Project(parts.items(), select.input()), select.header().output())
        : select;
  }

  /** A Distinct, if the columns can be compared. */
  public static LogicalPlan distinct(LogicalPlan plan) {
    requireComparable(plan.output());
    return new Distinct(plan);
  }

  /** Fails unless rows of these columns can be told apart, as DISTINCT and set operations must. */
  public static void requireComparable(Array<Column> columns) {
    for (Column column : columns) {
      if (column.type().contains(TypeKind.MAP) || column.type().contains(TypeKind.VARIANT)) {
        throw SqlException.unsupported(
            "DISTINCT or a set operation on the column `"
                + column.name()
                + "` of type "
                + column.type());
      }
    }
  }

  private static LogicalPlan named(LogicalPlan plan, BoundSelect select, AnalysisState state) {
    Namespace names = select.header().output();
    return state.expose(
        plan,
        Namespace.of(
            names.entries().zipWith(plan.output(), Entry::withColumn), names.isIncomplete()));
  }

  private static BoundSelect applyQualify(BoundSelect select) {
    BoundSelect ready = SelectAliases.compute(select.remaining().qualify().references(), select);
    return ready.above(
        new Filter(ready.remaining().qualify(), ready.input()),
        ready.remaining().withQualify(Literal.TRUE));
  }

  /** Sorts by an item's column wherever a key repeats the item's expression. */
  private static Array<SortOrder> overItems(Array<SortOrder> keys, Array<NamedExpression> items) {
    if (keys.isEmpty() || ColumnSet.referencedBy(keys).isSubsetOf(ColumnSet.of(items))) {
      return keys;
    }
    KnownValues selected = new KnownValues();
    items.filter(Column.class::isInstance).forEach(item -> selected.put(item, item.column()));
    items
        .filter(Expression::isDeterministic)
        .forEach(item -> selected.put(item.expression(), item.column()));
    return keys.map(key -> key.withKey(selected.replaceIn(key.key())));
  }

  private static void requireSelected(
      Array<SortOrder> keys,
      ColumnSet missing,
      BoundSelect select,
      QueryScope scope,
      AnalysisState state) {
    for (SortOrder key : keys.filter(each -> each.references().intersects(missing))) {
      Expression at =
          key.collect(Column.class)
              .find(missing::contains)
              .map(Expression.class::cast)
              .getOrElse(key.key());
      String message = "with DISTINCT, ORDER BY can use only what is selected";
      state
          .faults()
          .report("UNRESOLVED_COLUMN", message, state.notes().spanOf(at, select.span()), scope);
    }
  }
}
