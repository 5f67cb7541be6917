package dev.fixpoint.analyzer.write;

import dev.fixpoint.analyzer.context.AnalysisState;
import dev.fixpoint.analyzer.scope.QueryScope;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.unresolved.UnresolvedAttribute;
import dev.fixpoint.unresolved.UnresolvedDefault;
import dev.fixpoint.unresolved.UnresolvedInsert;
import dev.fixpoint.unresolved.UnresolvedLimit;
import dev.fixpoint.unresolved.UnresolvedSelect;
import dev.fixpoint.unresolved.UnresolvedSort;
import dev.fixpoint.unresolved.UnresolvedStar;
import dev.fixpoint.unresolved.UnresolvedSubqueryAlias;
import dev.fixpoint.unresolved.UnresolvedValues;
import dev.fixpoint.unresolved.UnresolvedWith;
import io.vavr.collection.Array;

/**
 * Gives each DEFAULT in an INSERT's query the default of its column. That happens before the query
 * is resolved, and only where DEFAULT is a whole cell of VALUES or a whole item of the last SELECT.
 */
public final class InsertDefaults {
  private InsertDefaults() {}

  public static LogicalPlan expand(UnresolvedInsert insert, QueryScope scope, AnalysisState state) {
    LogicalPlan list = valueList(insert.child());
    Array<Expression> cells =
        list instanceof UnresolvedSelect select ? select.items() : list.expressions();
    if (insert.columns().byName()
        || !(list instanceof UnresolvedSelect || list instanceof UnresolvedValues)
        || !cells.exists(UnresolvedDefault::isSpelledBy)
        || cells.exists(UnresolvedStar.class::isInstance)) {
      return insert;
    }
    TargetTable target = TargetTable.find(insert.target(), scope, state);
    Array<Integer> filled =
        target == null ? Array.empty() : new InsertColumns(insert, target).byPosition();
    int width =
        list instanceof UnresolvedValues values ? values.columnNames().size() : cells.size();
    // Where the columns do not pair up, ResolveInsert reports that, and DEFAULT adds no fault.
    Array<Integer> positions = filled.size() == width ? filled : Array.fill(width, -1);
    Array<Expression> defaults =
        positions.map(at -> target == null || at < 0 ? Literal.NULL : target.defaultOf(at));
    LogicalPlan expanded =
        list.withExpressions(
            list.expressions()
                .zipWithIndex(
                    (cell, i) ->
                        i < cells.size() && UnresolvedDefault.isSpelledBy(cell)
                            ? new UnresolvedDefault(
                                (UnresolvedAttribute) cell, defaults.get(i % width))
                            : cell));
    Array<Integer> computed =
        Array.range(0, width)
            .filter(
                i -> target != null && positions.get(i) >= 0 && target.computes(positions.get(i)))
            .filter(i -> column(cells, i, width).exists(UnresolvedDefault::isSpelledBy));
    for (int i : computed) {
      if (!column(cells, i, width).forAll(UnresolvedDefault::isSpelledBy)) {
        throw SqlException.unsupported(
            "DEFAULT for a generated or identity column in only some rows");
      }
    }
    return new UnresolvedInsert(
        insert.target(),
        insert.columns().withComputed(computed),
        insert.replacement(),
        replaced(insert.child(), list, expanded),
        insert.span());
  }

  private static Array<Expression> column(Array<Expression> cells, int position, int width) {
    return Array.rangeBy(position, cells.size(), width).map(cells::get);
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
            && select.items().head().toString().equals("*"));
  }

  private static LogicalPlan replaced(LogicalPlan query, LogicalPlan old, LogicalPlan replacement) {
    return query.transformUp(node -> node == old ? replacement : node);
  }
}
