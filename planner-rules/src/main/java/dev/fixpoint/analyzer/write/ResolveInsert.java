package dev.fixpoint.analyzer.write;

import dev.fixpoint.analyzer.context.AnalysisState;
import dev.fixpoint.analyzer.context.AnalyzerRule;
import dev.fixpoint.analyzer.context.AssumedColumns;
import dev.fixpoint.analyzer.expression.Clause;
import dev.fixpoint.analyzer.scope.Entry;
import dev.fixpoint.analyzer.scope.Namespace;
import dev.fixpoint.analyzer.scope.QueryScope;
import dev.fixpoint.catalog.AccessControl;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.And;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Expressions;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.settings.Settings;
import dev.fixpoint.unresolved.UnresolvedAttribute;
import dev.fixpoint.unresolved.UnresolvedInsert;
import dev.fixpoint.write.Assignment;
import dev.fixpoint.write.Insert;
import io.vavr.collection.Array;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Resolves INSERT against its table, and makes the query give the rows as they are stored.
 *
 * <pre>
 * INSERT INTO t PARTITION (day = 'mon') (a) q
 *   →  Insert(t, Project([store(q.x) AS a, default of b AS b, 'mon' AS day], q))
 * </pre>
 */
public final class ResolveInsert extends AnalyzerRule<UnresolvedInsert> {
  public ResolveInsert() {
    super(UnresolvedInsert.class);
  }

  @Override
  protected LogicalPlan apply(UnresolvedInsert insert, QueryScope scope, AnalysisState state) {
    LogicalPlan query = state.asQuery(insert.child());
    TargetTable found = TargetTable.find(insert.target(), scope, state);
    if (found == null) {
      return TargetTable.failed(insert, scope, state);
    }
    if (state.faults().count() == 0
        && (found.table().isAssumed() || AssumedColumns.hasMarker(query))) {
      UnresolvedInsert paired = AssumedInsert.paired(insert, query, found, state);
      return resolve(paired, paired.child(), found, scope, state);
    }
    return resolve(insert, query, found, scope, state);
  }

  private static LogicalPlan resolve(
      UnresolvedInsert insert,
      LogicalPlan query,
      TargetTable found,
      QueryScope scope,
      AnalysisState state) {
    found.needs(AccessControl.Kind.INSERT, Array.empty());
    if (insert.replacement().mode() != Insert.Mode.APPEND) {
      found.needs(AccessControl.Kind.DELETE, Array.empty());
    }
    Namespace given = state.namespaceOf(query);
    TargetTable target =
        found.evolvedFor(offered(insert, found, given.visible().map(Entry::column)));
    int faultsBefore = state.faults().count();
    Array<Assignment> partition = StaticPartition.resolve(insert.columns(), target, scope, state);
    if (state.faults().count() > faultsBefore) {
      return state.failedPlan();
    }
    Array<Integer> filled = new InsertColumns(insert, target).match(given);
    boolean pairsUp = state.faults().count() == faultsBefore && !given.isIncomplete();

    Map<Integer, Expression> values = givenValues(insert, target, given, filled);
    partition.forEach(constant -> values.put(constant.position(), constant.value()));
    target.needs(AccessControl.Kind.INSERT, Array.ofAll(values.keySet()));
    Expression condition = condition(insert, target, given, scope, state);
    if (!pairsUp) {
      return state.failedPlan();
    }
    for (int i = 0; i < target.columns().size(); i++) {
      if (!values.containsKey(i) && !target.computes(i)) {
        values.put(i, target.omitted(i, insert.target().span()));
      }
    }
    StoredRows rows = new StoredRows(target, values, condition, query, state);
    Array<UnresolvedAttribute> using = insert.replacement().using();
    return new Insert(
        target.withChecks(),
        modeOf(insert, target, partition, state),
        partition,
        using.isEmpty()
            ? rows.condition()
            : And.of(using.map(name -> sameValue(name, target, rows))),
        rows.positions(),
        rows.plan());
  }

  /** The query's columns as they are stored, by the positions that they fill. */
  private static Map<Integer, Expression> givenValues(
      UnresolvedInsert insert, TargetTable target, Namespace query, Array<Integer> filled) {
    Map<Integer, Expression> values = new TreeMap<>();
    Array<Entry> given = query.visible();
    for (int i = 0; i < given.size(); i++) {
      if (filled.get(i) >= 0 && !insert.columns().computed().contains(i)) {
        values.put(
            filled.get(i),
            target.given(
                given.get(i).column(),
                filled.get(i),
                insert.columns().byName(),
                insert.target().span()));
      }
    }
    return values;
  }

  /** The columns that schema evolution may add: those named, or those after the table's last. */
  private static Array<Column> offered(
      UnresolvedInsert insert, TargetTable target, Array<Column> given) {
    if (!target.evolvesSchema() || insert.columns().byName()) {
      return given;
    }
    if (insert.columns().listed().isEmpty()) {
      return given.drop(new InsertColumns(insert, target).byPosition().size());
    }
    return given.zipWith(
        insert.columns().listed(),
        (column, name) -> new Column(column.id(), name.nameParts().last(), column.type()));
  }

  private static Expression condition(
      UnresolvedInsert insert,
      TargetTable target,
      Namespace query,
      QueryScope scope,
      AnalysisState state) {
    UnresolvedInsert.Replacement replacement = insert.replacement();
    if (replacement.mode() == Insert.Mode.REPLACE_MATCHING) {
      target.noteRead();
      return WriteConditions.resolve(
          replacement.condition(),
          Clause.ON,
          scope.withRow(target.names().followedBy(query)),
          state);
    }
    if (replacement.mode() == Insert.Mode.REPLACE_WHERE) {
      target.noteRead();
    }
    return WriteConditions.resolve(
        replacement.condition(), Clause.WHERE, scope.withRow(target.names()), state);
  }

  private static Expression sameValue(
      UnresolvedAttribute name, TargetTable target, StoredRows rows) {
    int position = target.require(name);
    if (position < 0) {
      return Literal.TRUE;
    }
    int inSource = rows.positions().indexOf(position);
    Column old = target.read(position);
    if (inSource < 0 || !old.type().isOrderable()) {
      throw SqlException.unsupported("REPLACE USING an identity column or a map").orAt(name.span());
    }
    return Expressions.equal(old, rows.plan().output().get(inSource));
  }

  /** Dynamic overwrite differs from static only where some partition column has no constant. */
  private static Insert.Mode modeOf(
      UnresolvedInsert insert,
      TargetTable target,
      Array<Assignment> partition,
      AnalysisState state) {
    Insert.Mode written = insert.replacement().mode();
    if (written != Insert.Mode.OVERWRITE
        || partition.size() == target.table().partitioning().size()) {
      return written;
    }
    // The statement's option counts before the table's, and that before the session's setting.
    Settings settings = state.coercion().settings();
    for (Map<String, String> options :
        List.of(target.table().properties(), insert.target().options())) {
      for (Map.Entry<String, String> option : options.entrySet()) {
        if (option.getKey().equalsIgnoreCase("partitionOverwriteMode")) {
          settings = settings.with(Settings.PARTITION_OVERWRITE, option.getValue());
        }
      }
    }
    return settings.partitionOverwrite() == Settings.PartitionOverwrite.DYNAMIC
        ? Insert.Mode.OVERWRITE_PARTITIONS
        : written;
  }
}
