package dev.fixpoint.analyzer.policy;

import dev.fixpoint.analyzer.context.AnalysisState;
import dev.fixpoint.analyzer.scope.QueryScope;
import dev.fixpoint.builtin.Builtins;
import dev.fixpoint.cast.Casts;
import dev.fixpoint.catalog.Policy;
import dev.fixpoint.catalog.TableName;
import dev.fixpoint.diagnostic.Span;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.And;
import dev.fixpoint.expr.Case;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.ColumnSet;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.facts.Leakproof;
import dev.fixpoint.plan.Barrier;
import dev.fixpoint.plan.Filter;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Subquery;
import dev.fixpoint.plan.Substitution;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.DataTypes;
import dev.fixpoint.write.Assignment;
import dev.fixpoint.write.Delete;
import dev.fixpoint.write.Insert;
import dev.fixpoint.write.Merge;
import dev.fixpoint.write.MergeClause;
import dev.fixpoint.write.RowCheck;
import dev.fixpoint.write.TableWrite;
import dev.fixpoint.write.Update;
import io.vavr.collection.Array;
import io.vavr.control.Option;

/**
 * Holds a write to the policy of its target. It changes only the rows that the user sees, and each
 * row that it stores must be one that the user sees.
 *
 * <pre>DELETE FROM t WHERE c  →  DELETE FROM t WHERE CASE WHEN filter THEN c ELSE false END</pre>
 *
 * The policy becomes part of the write's own expressions, so it holds in any engine that runs them.
 * A write that reads a masked column is denied: it could store the mask over the value.
 */
public final class WritePolicies {
  private final TableWrite write;
  private final Array<Column> row;
  private final PolicyText text;
  private final AnalysisState state;

  private WritePolicies(TableWrite write, PolicyText text, AnalysisState state) {
    this.write = write;
    this.row = write.target().row();
    this.text = text;
    this.state = state;
  }

  public static LogicalPlan apply(
      TableWrite write, Span statement, QueryScope scope, AnalysisState state) {
    TableName name = write.table().name();
    Policy policy = state.access().policyOf(name);
    if (policy.isEmpty() || state.faults().count() > 0) {
      return write;
    }
    WritePolicies policies =
        new WritePolicies(write, new PolicyText(name, policy, statement, scope, state), state);
    policies.requireNoMaskedRead();
    return policy.rowFilters().isEmpty() ? write : policies.filtered();
  }

  private void requireNoMaskedRead() {
    Array<Option<String>> masks = text.masksOf(row);
    ColumnSet masked =
        ColumnSet.of(
            Array.range(0, row.size()).filter(i -> masks.get(i).isDefined()).map(row::get));
    Array<Expression> checks = write.target().checks().map(RowCheck::condition);
    boolean reads =
        ColumnSet.referencedBy(write.expressions().dropRight(checks.size())).intersects(masked);
    // A check that compares a new value with a masked one that stays tells about that one.
    for (Array<Assignment> update : updates()) {
      ColumnSet assigned = columnsOf(update);
      reads |=
          checks.exists(
              check ->
                  check.references().intersects(assigned)
                      && check.references().minus(assigned).intersects(masked));
    }
    if (reads) {
      throw denied("cannot read its masked columns");
    }
  }

  private Array<Array<Assignment>> updates() {
    if (write instanceof Merge merge) {
      return merge
          .clauses()
          .filter(clause -> clause.action() == MergeClause.Action.UPDATE)
          .map(MergeClause::assignments);
    }
    return write instanceof Update update ? Array.of(update.assignments()) : Array.empty();
  }

  private LogicalPlan filtered() {
    if (write instanceof Delete delete) {
      return new Delete(write.target(), onVisibleRows(delete.condition()));
    } else if (write instanceof Update update) {
      return new Update(
          write.target(), checked(update.assignments(), false), onVisibleRows(update.condition()));
    } else if (write instanceof Merge merge) {
      return new Merge(
          write.target(),
          merge.source(),
          onVisibleRows(merge.condition()),
          merge.clauses().map(this::filtered));
    }
    Insert insert = (Insert) write;
    if (insert.mode() != Insert.Mode.APPEND) {
      throw denied("cannot overwrite it, since it has rows that are hidden");
    }
    Expression visible =
        Case.of(
            newRowIsVisible(insert.assignments(), true),
            Literal.TRUE,
            violation(DataTypes.BOOLEAN));
    // The barrier keeps the test above the source's own filters.
    return insert.withChildren(Array.of(new Filter(visible, new Barrier(insert.source()))));
  }

  private MergeClause filtered(MergeClause clause) {
    return new MergeClause(
        clause.when(),
        clause.when() == MergeClause.When.NOT_MATCHED_BY_SOURCE
            ? onVisibleRows(clause.condition())
            : clause.condition(),
        clause.action(),
        checked(clause.assignments(), clause.action() == MergeClause.Action.INSERT));
  }

  /** Leakproof conjuncts stay outside the CASE, where an engine finds its join keys and indexes. */
  private Expression onVisibleRows(Expression condition) {
    Array<Expression> conjuncts = And.conjuncts(condition);
    Array<Expression> leaking = conjuncts.reject(Leakproof::holdsFor);
    if (leaking.flatMap(each -> each.collect(Subquery.class)).exists(this::mayLeakOnceUnnested)) {
      throw SqlException.unsupported(
          "under a row filter, a write's condition with a correlated subquery that is not leakproof");
    }
    Expression visible = isVisible();
    return And.of(
        And.of(conjuncts.filter(Leakproof::holdsFor)),
        leaking.isEmpty() ? visible : Case.of(visible, And.of(leaking), Literal.FALSE));
  }

  /** An engine may compute a correlated subquery for all rows at once, whatever CASE it is in. */
  private boolean mayLeakOnceUnnested(Subquery subquery) {
    return subquery.references().intersects(ColumnSet.of(row))
        && !Leakproof.holdsForAllOf(subquery);
  }

  /** The first value fails unless the new row is visible. */
  private Array<Assignment> checked(Array<Assignment> assignments, boolean isNewRow) {
    if (assignments.isEmpty()
        || (!isNewRow && !isVisible().references().intersects(columnsOf(assignments)))) {
      return assignments;
    }
    Assignment first = assignments.head();
    Expression value =
        Case.of(
            newRowIsVisible(assignments, isNewRow), first.value(), violation(first.value().type()));
    return assignments.update(0, first.withValue(value));
  }

  private Expression newRowIsVisible(Array<Assignment> assignments, boolean isNewRow) {
    Expression visible = isVisible();
    ColumnSet read = visible.references();
    Array<Assignment> used = assignments.filter(each -> read.contains(row.get(each.position())));
    if ((isNewRow && !read.isSubsetOf(columnsOf(used)))
        || used.exists(
            each -> !each.value().isDeterministic() || each.value().contains(Trait.SUBQUERY))) {
      throw SqlException.unsupported(
          "an identity, a subquery or a nondeterministic value in a column that a row filter reads");
    }
    return Substitution.of(used.map(each -> row.get(each.position())), used.map(Assignment::value))
        .apply(visible);
  }

  /** Resolved anew for each use, so that its subqueries have ids of their own. */
  private Expression isVisible() {
    Array<Column> standIns = row.map(state.ids()::freshLike);
    state.usage().handOnLengths(row, standIns);
    return Substitution.of(standIns, row).apply(text.rowFilter(standIns));
  }

  private Expression violation(DataType type) {
    String message = "the new row is outside the row filter of " + write.table().name();
    return Casts.implicit(Builtins.call("raise_error", Literal.of(message)), type);
  }

  private ColumnSet columnsOf(Array<Assignment> assignments) {
    return ColumnSet.of(assignments.map(each -> row.get(each.position())));
  }

  private SqlException denied(String reason) {
    return new SqlException(
        "ACCESS_DENIED", "under the policy of " + write.table().name() + ", a write " + reason);
  }
}
