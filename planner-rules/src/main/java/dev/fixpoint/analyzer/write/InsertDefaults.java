package dev.fixpoint.analyzer.write;

import dev.fixpoint.analyzer.context.AnalysisState;
import dev.fixpoint.analyzer.scope.QueryScope;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.unresolved.UnresolvedAttribute;
import dev.fixpoint.unresolved.UnresolvedCast;
import dev.fixpoint.unresolved.UnresolvedDefault;
import dev.fixpoint.unresolved.UnresolvedInsert;
import dev.fixpoint.unresolved.UnresolvedLimit;
import dev.fixpoint.unresolved.UnresolvedParameter;
import dev.fixpoint.unresolved.UnresolvedSelect;
import dev.fixpoint.unresolved.UnresolvedSort;
import dev.fixpoint.unresolved.UnresolvedStar;
import dev.fixpoint.unresolved.UnresolvedSubqueryAlias;
import dev.fixpoint.unresolved.UnresolvedValues;
import dev.fixpoint.unresolved.UnresolvedWith;
import dev.fixpoint.unresolved.Written;
import io.vavr.collection.Array;

/**
 * Tells the cells of an INSERT's query what only the target knows: DEFAULT gets its column's
 * default, and a parameter without a value its column's type. That happens before the query is
 * resolved, and only for a whole cell of VALUES or a whole item of the last SELECT.
 */
public final class InsertDefaults {
  private final TargetTable target;
  private final AnalysisState state;

  private InsertDefaults(TargetTable target, AnalysisState state) {
    this.target = target;
    this.state = state;
  }

  public static LogicalPlan expand(UnresolvedInsert insert, QueryScope scope, AnalysisState state) {
    LogicalPlan list = valueList(insert.child());
    Array<Expression> cells = cellsOf(list);
    if (insert.columns().byName()
        || !cells.exists(cell -> UnresolvedDefault.isSpelledBy(cell) || isUnbound(cell, state))) {
      return insert;
    }
    int width =
        list instanceof UnresolvedValues values ? values.columnNames().size() : cells.size();
    TargetTable target = TargetTable.find(insert.target(), scope, state);
    Array<Integer> filled =
        target == null ? Array.empty() : new InsertColumns(insert, target).byPosition();
    if (target == null || filled.size() != width || filled.contains(-1)) {
      // ResolveInsert reports that the columns do not pair up, and DEFAULT adds no fault to that.
      return with(insert, list, cells.map(cell -> withDefault(cell, Literal.NULL)), Array.empty());
    }
    InsertDefaults columns = new InsertDefaults(target, state);
    Array<Expression> defaults = filled.map(target::defaultOf);
    return with(
        insert,
        list,
        cells.zipWithIndex(
            (cell, i) ->
                withDefault(columns.typed(cell, filled.get(i % width)), defaults.get(i % width))),
        Array.range(0, width)
            .filter(
                i ->
                    columns.isLeftToTable(
                        Array.rangeBy(i, cells.size(), width).map(cells::get), filled.get(i))));
  }

  private static boolean isUnbound(Expression cell, AnalysisState state) {
    return state.isDescribing()
        && cell instanceof UnresolvedParameter marker
        && state.context().parameter(marker.name()).isEmpty();
  }

  private static Expression withDefault(Expression cell, Expression value) {
    return UnresolvedDefault.isSpelledBy(cell)
        ? new UnresolvedDefault((UnresolvedAttribute) cell, value)
        : cell;
  }

  private Expression typed(Expression cell, int position) {
    return isUnbound(cell, state)
        ? new UnresolvedCast(cell, target.row().get(position).type(), false, Written.spanOf(cell))
        : cell;
  }

  /** Whether the cells of a generated or identity column say DEFAULT. */
  private boolean isLeftToTable(Array<Expression> cells, int position) {
    if (!target.computes(position) || !cells.exists(UnresolvedDefault::isSpelledBy)) {
      return false;
    }
    if (!cells.forAll(UnresolvedDefault::isSpelledBy)) {
      throw SqlException.unsupported(
          "DEFAULT for a generated or identity column in only some rows");
    }
    return true;
  }

  private static LogicalPlan with(
      UnresolvedInsert insert, LogicalPlan list, Array<Expression> cells, Array<Integer> computed) {
    LogicalPlan expanded =
        list.withExpressions(cells.appendAll(list.expressions().drop(cells.size())));
    return new UnresolvedInsert(
        insert.target(),
        insert.columns().withComputed(computed),
        insert.replacement(),
        insert.child().transformUp(node -> node == list ? expanded : node),
        insert.span());
  }

  /** The expressions that stand for the query's columns, row after row; none if a star does. */
  private static Array<Expression> cellsOf(LogicalPlan list) {
    if (list instanceof UnresolvedSelect select) {
      boolean isPlain =
          select.form() == UnresolvedSelect.Form.SELECT
              && !select.items().exists(UnresolvedStar.class::isInstance);
      return isPlain ? select.items() : Array.empty();
    }
    return list instanceof UnresolvedValues ? list.expressions() : Array.empty();
  }

  /** The node whose expressions are the query's columns. */
  private static LogicalPlan valueList(LogicalPlan query) {
    LogicalPlan node = query;
    while (handsOnItsInput(node)) {
      node = node.children().last();
    }
    return node;
  }

  private static boolean handsOnItsInput(LogicalPlan node) {
    return node instanceof UnresolvedWith
        || node instanceof UnresolvedLimit
        || node instanceof UnresolvedSort
        || node instanceof UnresolvedSubqueryAlias
        || (node instanceof UnresolvedSelect select
            && select.form() == UnresolvedSelect.Form.SELECT
            && select.items().size() == 1
            && select.items().head() instanceof UnresolvedStar star
            && star.pattern().isEmpty()
            && star.toString().equals("*"));
  }
}
