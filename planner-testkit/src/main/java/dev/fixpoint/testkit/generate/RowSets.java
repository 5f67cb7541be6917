package dev.fixpoint.testkit.generate;

import dev.fixpoint.compare.rows.NearValues;
import dev.fixpoint.compare.rows.PlanTables;
import dev.fixpoint.compare.rows.RowDeriver;
import dev.fixpoint.compare.run.Observer;
import dev.fixpoint.compare.run.Outcome;
import dev.fixpoint.compare.run.Runs;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.plan.Filter;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Project;
import dev.fixpoint.plan.Relation;
import dev.fixpoint.tree.Trait;
import io.vavr.collection.Array;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Fills the tables of a plan: at random, with many hostile rows, or as its conditions ask. */
final class RowSets {
  private static final int ROWS_SIDE_BY_SIDE = 24;

  private final Vocabulary vocabulary;
  private final LogicalPlan plan;
  private final Array<Literal> constants;
  private final RowDeriver deriver;

  /** The rewrite's constants and conditions have boundaries of their own. */
  RowSets(Vocabulary vocabulary, LogicalPlan plan, LogicalPlan rewrite) {
    Array<LogicalPlan> both = Array.of(plan, rewrite);
    this.vocabulary = vocabulary;
    this.plan = plan;
    this.constants = both.flatMap(NearValues::constantsOf).distinct();
    this.deriver = new RowDeriver(both, vocabulary::valuesOf);
  }

  /** The plan over the rows of a turn. The first four turns each make their rows in another way. */
  LogicalPlan fill(int turn, long seed) {
    Dice dice = new Dice(new Genome(~seed));
    Tables tables = new Tables(vocabulary, dice, constants);
    if (turn % 4 == 2 && isRowByRow()) {
      return PlanTables.replace(
          plan,
          table -> table.withRows(thoseThatRun(tables.hostileRows(table, ROWS_SIDE_BY_SIDE))));
    } else if (turn % 2 == 0) {
      return PlanTables.replace(plan, tables::fill);
    }
    return deriver
        .derive(seed, turn % 4 == 3 && deriver.needsManyRows() && dice.percent(60))
        .under(plan);
  }

  /** Whether each row is computed by itself, so that many rows are as many tests. */
  private boolean isRowByRow() {
    return plan.isDeterministic()
        && !plan.contains(Trait.SUBQUERY)
        && !plan.exists(
            node ->
                !(node instanceof Project || node instanceof Filter || node instanceof Relation));
  }

  /** One row on which the plan fails would spoil the test of all the others. */
  private List<List<@Nullable Object>> thoseThatRun(List<List<@Nullable Object>> rows) {
    return !plan.canFail()
        ? rows
        : rows.stream()
            .filter(
                row ->
                    Runs.contrarily(
                            PlanTables.replace(plan, table -> table.withRows(List.of(row))),
                            () -> 0,
                            Observer.NONE)
                        instanceof Outcome.Rows)
            .toList();
  }
}
