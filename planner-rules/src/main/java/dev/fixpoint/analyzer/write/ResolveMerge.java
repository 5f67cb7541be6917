package dev.fixpoint.analyzer.write;

import dev.fixpoint.analyzer.context.AnalysisState;
import dev.fixpoint.analyzer.context.AnalyzerRule;
import dev.fixpoint.analyzer.expression.Clause;
import dev.fixpoint.analyzer.expression.ExpressionResolver;
import dev.fixpoint.analyzer.scope.Entry;
import dev.fixpoint.analyzer.scope.Namespace;
import dev.fixpoint.analyzer.scope.QueryScope;
import dev.fixpoint.catalog.AccessControl;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.unresolved.TargetName;
import dev.fixpoint.unresolved.UnresolvedAssignment;
import dev.fixpoint.unresolved.UnresolvedAttribute;
import dev.fixpoint.unresolved.UnresolvedMerge;
import dev.fixpoint.write.Merge;
import dev.fixpoint.write.MergeClause;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Resolves MERGE. Each clause sees the sides that its rows have, and {@code *} gives each target
 * column the source's column of the same name.
 */
public final class ResolveMerge extends AnalyzerRule<UnresolvedMerge> {
  public ResolveMerge() {
    super(UnresolvedMerge.class);
  }

  @Override
  protected LogicalPlan apply(UnresolvedMerge merge, QueryScope scope, AnalysisState state) {
    TargetTable found = TargetTable.find(merge.target(), scope, state);
    if (found == null) {
      return TargetTable.failed(merge, scope, state);
    }
    Namespace source = state.namespaceOf(merge.child());
    TargetTable target =
        found.evolvesSchema() ? found.evolvedFor(assignedFrom(source, merge, state)) : found;
    target.noteRead();
    Namespace own = target.names();
    Namespace both = own.followedBy(source);
    Expression condition =
        WriteConditions.resolve(
            Option.some(merge.condition()), Clause.ON, scope.withRow(both), state);
    Array<MergeClause> clauses =
        merge
            .branches()
            .map(
                branch -> {
                  Namespace visible =
                      switch (branch.when()) {
                        case MATCHED -> both;
                        case NOT_MATCHED -> source;
                        case NOT_MATCHED_BY_SOURCE -> own;
                      };
                  return clause(branch, target, source, scope.withRow(visible), state);
                });
    boolean onlyDeletes = clauses.forAll(clause -> clause.action() == MergeClause.Action.DELETE);
    return new Merge(
        onlyDeletes ? target.withoutChecks() : target.withChecks(),
        merge.child(),
        condition,
        clauses);
  }

  /** The source's columns that some clause assigns under their own names. */
  private static Array<Column> assignedFrom(
      Namespace source, UnresolvedMerge merge, AnalysisState state) {

    return source
        .visible()
        .map(Entry::column)
        .filter(
            column ->
                merge
                    .branches()
                    .exists(branch -> assigns(branch, column.name(), merge.target(), state)));
  }

  private static boolean assigns(
      UnresolvedMerge.Branch branch, String column, TargetName target, AnalysisState state) {
    Predicate<UnresolvedAttribute> isColumn =
        name -> state.settings().sameName(name.nameParts().last(), column);
    return branch.hasStar()
        ? !branch.excluded().exists(isColumn)
        : branch
            .assignments()
            .map(UnresolvedAssignment::name)
            .filter(name -> isWholeColumn(name, target, state))
            .exists(isColumn);
  }

  /** A name of several parts is a field's, unless all but its last are the table's. */
  private static boolean isWholeColumn(
      UnresolvedAttribute name, TargetName target, AnalysisState state) {
    Array<String> qualifier = name.nameParts().init();
    return qualifier.isEmpty()
        || state
            .settings()
            .sameName(qualifier.last(), target.alias().getOrElse(target.parts().last()));
  }

  private static MergeClause clause(
      UnresolvedMerge.Branch branch,
      TargetTable target,
      Namespace source,
      QueryScope scope,
      AnalysisState state) {
    Expression condition = WriteConditions.resolve(branch.condition(), Clause.WHEN, scope, state);
    if (branch.action() == MergeClause.Action.DELETE) {
      target.needs(AccessControl.Kind.DELETE, Array.empty());
      return new MergeClause(branch.when(), condition, branch.action(), Array.empty());
    }
    RowValues values = new RowValues(target, branch.action() == MergeClause.Action.INSERT, state);
    if (branch.hasStar()) {
      expandStar(branch, target, values, scope.withRow(source), state);
    }
    branch.assignments().forEach(assignment -> values.add(assignment, scope));
    return new MergeClause(branch.when(), condition, branch.action(), values.finish(branch.span()));
  }

  /** The source may lack a column that the table computes, and any under schema evolution. */
  private static void expandStar(
      UnresolvedMerge.Branch branch,
      TargetTable target,
      RowValues values,
      QueryScope source,
      AnalysisState state) {
    ExpressionResolver resolver = new ExpressionResolver(state, source, Clause.ASSIGNMENT);
    Set<Integer> excluded = new HashSet<>();
    for (UnresolvedAttribute name : branch.excluded()) {
      boolean isOnlyInSource =
          target.evolvesSchema()
              && source.row().find(name.nameParts(), state.caseSensitive()) != null;
      excluded.add(
          isOnlyInSource ? target.positionOf(name.nameParts().last()) : target.require(name));
    }
    target.assume(source.row().visible().map(Entry::name));
    for (int i : target.writable()) {
      Array<String> name = Array.of(target.columns().get(i).name());
      boolean isOptional = target.computes(i) || target.evolvesSchema();
      if (!excluded.contains(i)
          && !(isOptional && source.row().find(name, state.caseSensitive()) == null)) {
        values.set(
            i, resolver.resolve(new UnresolvedAttribute(name, branch.span())), branch.span());
      }
    }
  }
}
