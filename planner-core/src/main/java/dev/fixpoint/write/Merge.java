package dev.fixpoint.write;

import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.NodeWriter;
import dev.fixpoint.plan.LogicalPlan;
import io.vavr.collection.Array;
import java.util.ArrayList;
import java.util.List;

/**
 * Joins a table with a source, and changes the table by the result. Each matched pair, unmatched
 * source row and unmatched target row takes the first clause of its kind whose condition is true,
 * and is left alone if there is none.
 */
public final class Merge extends TableWrite {
  private final Array<MergeClause> clauses;

  /** Kept as written, since the optimizer may simplify a clause's condition to TRUE. */
  private final boolean checksCardinality;

  public Merge(
      WriteTarget target, LogicalPlan source, Expression condition, Array<MergeClause> clauses) {
    this(target, source, condition, clauses, needsOneMatch(clauses));
  }

  /** For a merge whose clauses may have been simplified since it was written. */
  public Merge(
      WriteTarget target,
      LogicalPlan source,
      Expression condition,
      Array<MergeClause> clauses,
      boolean checksCardinality) {
    super(target, Array.of(source), clauses.flatMap(MergeClause::expressions).prepend(condition));
    this.clauses = clauses;
    this.checksCardinality = checksCardinality;
  }

  private static boolean needsOneMatch(Array<MergeClause> clauses) {
    Array<MergeClause> matched = clauses.filter(each -> each.when() == MergeClause.When.MATCHED);
    return matched.size() > 1
        || matched.exists(
            only -> only.action() != MergeClause.Action.DELETE || !only.condition().isTrue());
  }

  public LogicalPlan source() {
    return children().get(0);
  }

  /** The ON condition. */
  public Expression condition() {
    return expressions().get(0);
  }

  public Array<MergeClause> clauses() {
    return clauses;
  }

  public Array<MergeClause> clauses(MergeClause.When when) {
    return clauses.filter(clause -> clause.when() == when);
  }

  /**
   * Whether the statement fails with MERGE_CARDINALITY_VIOLATION if a target row matches two source
   * rows. As in Spark it does, unless there is no MATCHED clause or just an unconditional DELETE.
   */
  public boolean checksCardinality() {
    return checksCardinality;
  }

  @Override
  public Array<Assignment> assignments() {
    return clauses.flatMap(MergeClause::assignments);
  }

  @Override
  TableWrite copy(WriteTarget target, Array<LogicalPlan> children, Array<Expression> operands) {
    List<MergeClause> copied = new ArrayList<>();
    int start = 1;
    for (MergeClause clause : clauses) {
      int end = start + 1 + clause.assignments().size();
      copied.add(clause.withExpressions(operands.slice(start, end)));
      start = end;
    }
    return new Merge(
        target, children.get(0), operands.head(), Array.ofAll(copied), checksCardinality);
  }

  @Override
  Object shape() {
    return List.of(
        checksCardinality,
        clauses.map(
            clause ->
                List.of(
                    clause.when(),
                    clause.action(),
                    clause.assignments().map(Assignment::position))));
  }

  @Override
  void writeAction(NodeWriter out) {
    out.text(" ON ").expression(condition());
    for (MergeClause clause : clauses) {
      writeCondition(" AND ", clause.condition(), out.text(" WHEN ").text(clause.when().sql()));
      out.text(" THEN ").text(clause.action().name());
      if (clause.action() != MergeClause.Action.DELETE) {
        writeAssignments(clause.assignments(), out.text(" "));
      }
    }
  }
}
