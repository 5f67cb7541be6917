package dev.fixpoint.interop.sql.writer;

import dev.fixpoint.builtin.Builtins;
import dev.fixpoint.catalog.Table;
import dev.fixpoint.catalog.TableColumn;
import dev.fixpoint.expr.Alias;
import dev.fixpoint.expr.And;
import dev.fixpoint.expr.Case;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.ColumnIds;
import dev.fixpoint.expr.ColumnSet;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Expressions;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.NamedExpression;
import dev.fixpoint.expr.Operator;
import dev.fixpoint.expr.Or;
import dev.fixpoint.expr.WindowCall;
import dev.fixpoint.expr.WindowFrame;
import dev.fixpoint.facts.PlanFacts;
import dev.fixpoint.interop.sql.spelling.Dialect;
import dev.fixpoint.interop.sql.spelling.Feature;
import dev.fixpoint.plan.Filter;
import dev.fixpoint.plan.Join;
import dev.fixpoint.plan.JoinType;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Project;
import dev.fixpoint.plan.Relation;
import dev.fixpoint.plan.Substitution;
import dev.fixpoint.plan.Window;
import dev.fixpoint.plan.support.PlanIds;
import dev.fixpoint.type.DataTypes;
import dev.fixpoint.write.Merge;
import dev.fixpoint.write.MergeClause;
import dev.fixpoint.write.WriteTarget;
import io.vavr.collection.Array;
import java.util.Map;

/**
 * A MERGE for an engine that lacks WHEN NOT MATCHED BY SOURCE, or treats a row with two matches
 * otherwise than Spark. The join moves into the source, where each target row is kept once, and the
 * statement matches on the row's identity:
 *
 * <pre>
 * MERGE INTO t USING s ON t.k = s.k WHEN MATCHED THEN a WHEN NOT MATCHED BY SOURCE THEN b
 *   →  MERGE INTO t USING (SELECT o.rowid, s.*, matched FROM t o LEFT JOIN s ON o.k = s.k) j ON t.rowid = j.rowid
 *      WHEN MATCHED AND matched IS NOT NULL THEN a WHEN MATCHED AND matched IS NULL THEN b
 * </pre>
 */
final class MergeByRowId {
  private final Merge merge;
  private final ColumnIds ids;
  private final Array<TableColumn> identity;

  private MergeByRowId(Merge merge, Dialect dialect) {
    this.merge = merge;
    this.ids = PlanIds.after(merge);
    this.identity =
        (dialect.has(Feature.TUPLE_IDS) ? Array.of("tableoid", "ctid") : Array.of("rowid"))
            .map(name -> TableColumn.of(name, DataTypes.BIGINT));
    if (identity.exists(column -> !merge.table().positionsOf(column.name()).isEmpty())) {
      throw dialect.refusal(
          "this MERGE", "it needs the identity of a row, and a column has taken its name");
    }
  }

  static Merge ifNeeded(Merge merge, Dialect dialect) {
    boolean lacksClause =
        has(merge, MergeClause.When.NOT_MATCHED_BY_SOURCE) && !dialect.has(Feature.MERGE_BY_SOURCE);
    boolean checksOtherwise =
        has(merge, MergeClause.When.MATCHED)
            && !(merge.checksCardinality() && dialect.has(Feature.MERGE_CHECKS_CARDINALITY))
            && !matchesOnce(merge);
    return lacksClause || checksOtherwise ? new MergeByRowId(merge, dialect).rewritten() : merge;
  }

  private static boolean has(Merge merge, MergeClause.When when) {
    return !merge.clauses(when).isEmpty();
  }

  /** Whether the condition equates a key of the source with values of the target. */
  private static boolean matchesOnce(Merge merge) {
    ColumnSet source = merge.source().outputSet();
    Array<Column> keys =
        And.conjuncts(merge.condition())
            .filter(
                each ->
                    each.is(Operator.EQUAL)
                        && each.isDeterministic()
                        && each.children().count(side -> side.references().intersects(source)) == 1)
            .flatMap(Expression::children)
            .filter(Column.class::isInstance)
            .map(Column.class::cast);
    return new PlanFacts().isUnique(merge.source(), ColumnSet.of(keys).intersect(source));
  }

  private Merge rewritten() {
    Table table = merge.table().withColumns(merge.table().columns().appendAll(identity));
    Relation old = Relation.of(table, ids);
    Array<Column> oldIdentity = old.output().takeRight(identity.size());
    Array<Column> ownIdentity = oldIdentity.map(ids::freshLike);
    Alias matched = ids.alias(Literal.TRUE, "matched");
    LogicalPlan source =
        new Project(
            Array.<NamedExpression>narrow(merge.source().output()).append(matched), merge.source());
    Expression condition =
        Substitution.of(merge.target().row(), old.output().dropRight(identity.size()))
            .apply(merge.condition());
    return new Merge(
        new WriteTarget(
            table,
            Array.empty(),
            merge.target().row().appendAll(ownIdentity),
            Array.empty(),
            Map.of()),
        onceEach(oldIdentity, new Join(joinType(), old, source, condition)),
        And.of(ownIdentity.zipWith(oldIdentity, Expressions::equal)),
        merge.clauses().map(clause -> onJoinedRows(clause, matched.column())));
  }

  private JoinType joinType() {
    boolean inserts = has(merge, MergeClause.When.NOT_MATCHED);
    if (has(merge, MergeClause.When.NOT_MATCHED_BY_SOURCE)) {
      return inserts ? JoinType.FULL : JoinType.LEFT;
    }
    return inserts ? JoinType.RIGHT : JoinType.INNER;
  }

  /**
   * A further match is an error, or is dropped. The error's text reads a column, so that no engine
   * folds it.
   */
  private LogicalPlan onceEach(Array<Column> row, LogicalPlan pairs) {
    Alias number =
        ids.alias(
            new WindowCall(
                Builtins.call("row_number"),
                Array.narrow(row),
                Array.empty(),
                WindowFrame.WHOLE_PARTITION),
            "match_number");
    Expression isFirst =
        Or.of(Expressions.isNull(row.head()), Expressions.equal(number.column(), Literal.of(1)));
    Expression failure =
        Builtins.call(
            "raise_error",
            Builtins.call(
                "concat",
                Literal.of("MERGE_CARDINALITY_VIOLATION: a target row has match number "),
                number.column()));
    return new Filter(
        merge.checksCardinality()
            ? Case.of(isFirst, Literal.TRUE, Expressions.isNull(failure))
            : isFirst,
        new Window(Array.of(number), pairs));
  }

  private MergeClause onJoinedRows(MergeClause clause, Column matched) {
    if (clause.when() == MergeClause.When.NOT_MATCHED
        || !has(merge, MergeClause.When.NOT_MATCHED_BY_SOURCE)) {
      return clause;
    }
    Expression kind =
        clause.when() == MergeClause.When.MATCHED
            ? Expressions.isNotNull(matched)
            : Expressions.isNull(matched);
    return new MergeClause(
        MergeClause.When.MATCHED,
        And.of(And.conjuncts(clause.condition()).prepend(kind)),
        clause.action(),
        clause.assignments());
  }
}
