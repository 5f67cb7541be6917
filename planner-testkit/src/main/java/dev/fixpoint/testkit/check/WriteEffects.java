package dev.fixpoint.testkit.check;

import dev.fixpoint.compare.rows.PlanTables;
import dev.fixpoint.compare.run.PossibleResults;
import dev.fixpoint.compare.run.Row;
import dev.fixpoint.compare.run.RowEquality;
import dev.fixpoint.compare.run.RowText;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.ColumnIds;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.NamedExpression;
import dev.fixpoint.interpreter.Interpreter;
import dev.fixpoint.interpreter.TableChange;
import dev.fixpoint.plan.Join;
import dev.fixpoint.plan.JoinType;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Project;
import dev.fixpoint.plan.Relation;
import dev.fixpoint.plan.support.PlanIds;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.write.TableWrite;
import io.vavr.collection.Array;
import io.vavr.control.Either;
import io.vavr.control.Option;
import java.time.Instant;
import java.util.List;

/** Tells whether a rewritten write does to its table what the write does. */
public final class WriteEffects {
  private static final Interpreter INTERPRETER = Interpreter.create().withQueryStart(Instant.EPOCH);

  private final TableWrite write;
  private final LogicalPlan evaluations;

  public WriteEffects(TableWrite write) {
    this.write = write;
    this.evaluations = evaluations(write);
  }

  /**
   * A query that evaluates each expression of the write on every row that it could meet. If that
   * has one result, then limits, ties and chance leave the write no choice either.
   */
  private static LogicalPlan evaluations(TableWrite write) {
    ColumnIds ids = PlanIds.after(write);
    LogicalPlan rows = new Relation(write.table(), write.target().row());
    for (LogicalPlan source : write.children()) {
      rows = new Join(JoinType.FULL, rows, source, Literal.TRUE);
    }
    Array<NamedExpression> values = write.expressions().map(value -> ids.alias(value, "value"));
    return new Project(values.prependAll(rows.output()), rows);
  }

  /** Whether the write has just one possible effect, which a rewrite must then have too. */
  public boolean isCertain() {
    PossibleResults results = new PossibleResults(evaluations);
    RowEquality equality = new RowEquality(evaluations);
    // A sum of floats may be rounded in any way, and a condition on it then picks other rows.
    boolean sumsFloats =
        PlanTables.nodes(evaluations)
            .flatMap(LogicalPlan::expressions)
            .filter(root -> root.type().isFloatingPoint())
            .exists(
                root -> root.contains(Trait.AGGREGATE_CALL) || root.contains(Trait.WINDOW_CALL));
    return write.isDeterministic()
        && !sumsFloats
        && results
            .first()
            .exists(first -> results.noneIs(other -> !equality.fitAsBag(first.rows(), other)));
  }

  /** Whether the write succeeds, and removes or adds a row. */
  public boolean changesRows() {
    return outcomeOf(write)
        .exists(change -> !change.removed().isEmpty() || !change.added().isEmpty());
  }

  /**
   * How a rewrite's effect differs, if it does. It may remove an error, but no violated constraint.
   */
  public Option<String> differenceOf(LogicalPlan rewritten) {
    Either<SqlException, TableChange> before = outcomeOf(write);
    Either<SqlException, TableChange> after = outcomeOf(rewritten);
    if (before.isLeft()) {
      return Option.when(
          after.isRight() && before.getLeft().errorClass().endsWith("_VIOLATION"),
          "Only the write before fails: " + before.getLeft().getMessage());
    }
    if (after.isLeft()) {
      return Option.some("Only the write after fails: " + after.getLeft().getMessage());
    }
    Array<Column> columns = write.target().row();
    RowEquality equality = new RowEquality(new Relation(write.table(), columns));
    List<Row> expected = before.get().rowsAfter().map(Row::new).asJava();
    List<Row> actual = after.get().rowsAfter().map(Row::new).asJava();
    List<Row> lost = equality.surplus(expected, actual);
    List<Row> gained = equality.surplus(actual, expected);
    return Option.when(
        !lost.isEmpty() || !gained.isEmpty(),
        () ->
            RowText.section("Rows that only the write before leaves", columns, lost)
                + RowText.section("Rows that only the write after leaves", columns, gained));
  }

  private static Either<SqlException, TableChange> outcomeOf(LogicalPlan write) {
    try {
      return Either.right(INTERPRETER.changesOf(write).single());
    } catch (SqlException e) {
      if (!e.isRecoverable()) {
        throw e;
      }
      return Either.left(e);
    }
  }
}
