package dev.fixpoint.sql.parser;

import dev.fixpoint.diagnostic.Span;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.SortOrder;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.sql.grammar.SqlGrammar;
import dev.fixpoint.sql.grammar.SqlGrammar.ResultClauseContext;
import dev.fixpoint.unresolved.Ordering;
import dev.fixpoint.unresolved.UnresolvedLimit;
import dev.fixpoint.unresolved.UnresolvedSelect;
import dev.fixpoint.unresolved.UnresolvedSort;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One run of the clauses that order and cut a result, each at most once and in SQL's order. */
final class ResultClauses {
  private static final List<Integer> ORDER_OF_CLAUSES =
      List.of(
          SqlGrammar.ORDER,
          SqlGrammar.CLUSTER,
          SqlGrammar.DISTRIBUTE,
          SqlGrammar.SORT,
          SqlGrammar.LIMIT,
          SqlGrammar.OFFSET);

  private final List<ResultClauseContext> clauses = new ArrayList<>();
  private final boolean inPipe;

  ResultClauses(ResultClauseContext first, boolean inPipe) {
    this.inPipe = inPipe;
    clauses.add(first);
  }

  /** Takes a clause if it may follow those so far. */
  boolean tryAdd(@Nullable ResultClauseContext clause) {
    boolean fits = clause != null && rank(clause) > rank(clauses.get(clauses.size() - 1));
    return fits && clauses.add(clause);
  }

  private static int rank(ResultClauseContext clause) {
    return ORDER_OF_CLAUSES.indexOf(clause.kind.getType());
  }

  LogicalPlan applyTo(LogicalPlan input, SelectBuilder selects) {
    int sorting = 0;
    while (sorting < clauses.size() && clauses.get(sorting).count == null) {
      sorting++;
    }
    if (inPipe && sorting > 0 && sorting < clauses.size()) {
      throw new SqlException(
          "MULTIPLE_QUERY_RESULT_CLAUSES_WITH_PIPE_OPERATORS",
          "this clause needs a |> of its own",
          Syntax.span(clauses.get(sorting).kind));
    }
    LogicalPlan sorted = sorting == 0 ? input : sorted(input, clauses.subList(0, sorting), selects);
    return sorting == clauses.size()
        ? sorted
        : limited(sorted, clauses.subList(sorting, clauses.size()));
  }

  private LogicalPlan sorted(
      LogicalPlan input, List<ResultClauseContext> sorting, SelectBuilder selects) {
    ResultClauseContext first = sorting.get(0);
    ResultClauseContext last = sorting.get(sorting.size() - 1);
    Span span = Syntax.span(first.start, last.stop);
    if (first != last && first.kind.getType() != SqlGrammar.DISTRIBUTE) {
      throw Syntax.unsupported(
          "this combination of ORDER BY, SORT BY, CLUSTER BY and DISTRIBUTE BY", span);
    }
    int kind = first.kind.getType();
    Array<SortOrder> sortKeys =
        last.kind.getType() == SqlGrammar.DISTRIBUTE ? Array.empty() : keysOf(last);
    Array<SortOrder> distribution =
        kind == SqlGrammar.DISTRIBUTE || kind == SqlGrammar.CLUSTER ? keysOf(first) : Array.empty();
    Ordering ordering =
        new Ordering(
            sortKeys.appendAll(distribution), kind == SqlGrammar.ORDER, distribution.size());
    if (!inPipe && input instanceof UnresolvedSelect block && takesOrdering(block)) {
      return block.withClauses(
          block
              .clauses()
              .withOrdering(ordering)
              .withWindows(selects.windows(block.windows(), last.windows)),
          span);
    }
    return new UnresolvedSort(ordering, input, span);
  }

  private static boolean takesOrdering(UnresolvedSelect block) {
    return block.form() == UnresolvedSelect.Form.SELECT && block.ordering().items().isEmpty();
  }

  private static Array<SortOrder> keysOf(ResultClauseContext clause) {
    return clause.items != null
        ? ExpressionBuilder.sortItems(clause.items, ExpressionBuilder::ordinalIfInteger)
        : Syntax.built(clause.keys.items).map(SortOrder::ascending);
  }

  private static LogicalPlan limited(LogicalPlan input, List<ResultClauseContext> cuts) {
    Option<Expression> limit = Option.none();
    Option<Expression> offset = Option.none();
    for (ResultClauseContext cut : cuts) {
      if (cut.kind.getType() == SqlGrammar.OFFSET) {
        offset = Option.some(cut.count.built);
      } else if (cut.count.start != cut.count.stop || !((Lexeme) cut.count.start).is("all")) {
        limit = Option.some(cut.count.built);
      }
    }
    return new UnresolvedLimit(
        limit, offset, input, Syntax.span(cuts.get(0).start, cuts.get(cuts.size() - 1).stop));
  }
}
