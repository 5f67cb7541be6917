package dev.fixpoint.analyzer.relation;

import dev.fixpoint.analyzer.context.AnalysisState;
import dev.fixpoint.analyzer.context.AnalyzerRule;
import dev.fixpoint.analyzer.expression.ColumnCasts;
import dev.fixpoint.analyzer.scope.NamedQuery;
import dev.fixpoint.analyzer.scope.Namespace;
import dev.fixpoint.analyzer.scope.QueryScope;
import dev.fixpoint.analyzer.select.ResolveSelectList;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.Column;
import dev.fixpoint.plan.Aggregate;
import dev.fixpoint.plan.GroupingSets;
import dev.fixpoint.plan.JoinPlan;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.RecursiveRef;
import dev.fixpoint.plan.RecursiveUnion;
import dev.fixpoint.plan.Sort;
import dev.fixpoint.plan.Window;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.type.DataType;
import dev.fixpoint.unresolved.UnresolvedSetOperation;
import io.vavr.collection.Array;
import java.util.List;

/**
 * Turns the UNION of a CTE whose last input refers to the CTE into a RecursiveUnion. The other
 * inputs are its anchor, and decide the columns' types.
 */
public final class ResolveRecursiveCte extends AnalyzerRule<UnresolvedSetOperation> {
  public ResolveRecursiveCte() {
    super(UnresolvedSetOperation.class);
  }

  @Override
  protected LogicalPlan apply(
      UnresolvedSetOperation union, QueryScope scopeOfStep, AnalysisState state) {
    NamedQuery.InDefinition cte = scopeOfStep.recursiveDefinition(union.span());
    if (cte == null
        || !(scopeOfStep.namedQuery(cte.name(), state.caseSensitive())
            instanceof NamedQuery.PreviousRound round)
        || !refersTo(round.unionId(), union.children().last())) {
      return union;
    }
    LogicalPlan anchor = round.anchor();
    LogicalPlan step = state.asQuery(union.children().last());
    if (state.faults().count() > 0) {
      return anchor;
    }
    WidenSetOperationTypes.requireSameWidth(Array.of(anchor, step), union);
    requireLinear(step, round.unionId());
    Array<DataType> types =
        anchor.output().zipWith(step.output(), (first, later) -> typeOfAnchor(first, later, state));
    int maxLevels =
        cte.definition().maxRecursionLevel().getOrElse(RecursiveUnion.DEFAULT_MAX_LEVELS);
    Array<Column> columns = anchor.output().map(state.ids()::freshLike);
    if (!union.isAll()) {
      ResolveSelectList.requireComparable(columns);
    }
    return new RecursiveUnion(
        round.unionId(),
        union.isAll(),
        maxLevels,
        anchor,
        ColumnCasts.to(types, step, state.ids(), state.coercion()),
        columns);
  }

  static QueryScope scopeOfLastInput(
      UnresolvedSetOperation union,
      List<LogicalPlan> others,
      QueryScope scope,
      AnalysisState state) {
    NamedQuery.InDefinition cte = scope.recursiveDefinition(union.span());
    if (cte == null || scope.namedQuery(cte.name(), state.caseSensitive()) != cte) {
      return scope;
    }
    LogicalPlan anchor =
        others.size() == 1
            ? state.asQuery(others.get(0))
            : new WidenSetOperationTypes()
                .apply(
                    new UnresolvedSetOperation(
                        union.type(), union.isAll(), Array.ofAll(others), union.span()),
                    scope,
                    state);
    Namespace columns = state.namespaceOf(anchor);
    Array<String> names = cte.definition().columnNames();
    if (!names.isEmpty()) {
      columns =
          ColumnLists.renamed(
              ColumnLists.match(
                  names,
                  columns,
                  "ASSIGNMENT_ARITY_MISMATCH",
                  cte.definition().span(),
                  scope,
                  state),
              names);
    }
    return scope.withNamedQuery(
        new NamedQuery.PreviousRound(cte.name(), state.ids().nextId(), columns, anchor));
  }

  private static DataType typeOfAnchor(Column first, Column later, AnalysisState state) {
    if (!state
        .coercion()
        .special()
        .commonTypeByPosition(Array.of(first.type(), later.type()))
        .contains(first.type())) {
      throw new SqlException(
          "CANNOT_MERGE_INCOMPATIBLE_DATA_TYPE",
          "`"
              + first.name()
              + "` is "
              + first.type()
              + " in the first round, but "
              + later.type()
              + " in the next; cast the first");
    }
    return first.type();
  }

  private static boolean refersTo(int unionId, LogicalPlan plan) {
    return plan.contains(Trait.RECURSIVE_REF)
        && plan.exists(
            node ->
                (node instanceof RecursiveRef ref && ref.unionId() == unionId)
                    || node.subqueries().exists(subquery -> refersTo(unionId, subquery)));
  }

  /**
   * Each round sees only the rows of the one before, so nothing that needs all rows may read them.
   */
  private static void requireLinear(LogicalPlan step, int unionId) {
    step.forEachWithSubqueries(
        node -> {
          for (LogicalPlan input : inputsNeededWhole(node)) {
            if (refersTo(unionId, input)) {
              throw new SqlException(
                  "INVALID_RECURSIVE_REFERENCE",
                  "a recursive reference cannot stand below this " + node.kind());
            }
          }
        });
  }

  private static Array<LogicalPlan> inputsNeededWhole(LogicalPlan node) {
    if (node instanceof JoinPlan join) {
      Array<LogicalPlan> left = join.type().padsLeft() ? Array.of(join.left()) : Array.empty();
      return join.type().padsRight() || !join.type().outputsRight()
          ? left.append(join.right())
          : left;
    }
    boolean needsAll =
        node instanceof Aggregate
            || node instanceof GroupingSets
            || node instanceof Window
            || node instanceof Sort;
    return needsAll ? node.children() : Array.empty();
  }
}
