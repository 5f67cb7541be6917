package dev.fixpoint.testkit.check;

import dev.fixpoint.compare.run.Observer;
import dev.fixpoint.compare.run.Outcome;
import dev.fixpoint.compare.run.PossibleResults;
import dev.fixpoint.compare.run.Row;
import dev.fixpoint.compare.run.RowEquality;
import dev.fixpoint.compare.run.RowText;
import dev.fixpoint.compare.run.Runs;
import dev.fixpoint.plan.LogicalPlan;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.List;
import java.util.Set;
import java.util.function.IntSupplier;

/** Runs a plan and its rewrite on the rows of their tables, and finds what tells the two apart. */
final class ResultComparison {
  /**
   * The sides that coins show in turn. Two tosses in a row differ at once in one, and later in the
   * other.
   */
  private static final Array<Integer> TOSSES = Array.of(0b01101010_10010110, 0b10010100_01101011);

  private static final String STRICT_HINT =
      "\nWhere RuleContext.isStrict(), what canFail() must meet no rows that it did not meet before.";

  private final LogicalPlan before;
  private final LogicalPlan after;
  private final Set<Check> checks;
  private final PossibleResults allowed;
  private final RowEquality equality;

  ResultComparison(LogicalPlan before, LogicalPlan after, Set<Check> checks) {
    this.before = before;
    this.after = after;
    this.checks = checks;
    this.allowed = new PossibleResults(before);
    this.equality = new RowEquality(before);
  }

  /**
   * Whether there is a result to compare with; there is none if the plan itself fails on its rows.
   */
  boolean isPossible() {
    return allowed.first().isDefined();
  }

  Option<Fault> fault() {
    if (!isPossible()) {
      return Option.none();
    }
    boolean tosses = !before.isDeterministic() || !after.isDeterministic();
    Option<Fault> fault = Option.none();
    for (int sides : TOSSES.take(tosses ? TOSSES.size() : 1)) {
      fault = fault.orElse(() -> lazyFault(sides)).orElse(() -> contraryFault(sides));
    }
    if (!before.isDeterministic()) {
      fault = fault.orElse(this::lostResult);
      fault =
          checks.contains(Check.CHANCE)
              ? fault.orElse(() -> ChanceCheck.fault(before, after))
              : fault;
    }
    return fault;
  }

  private Option<Fault> lazyFault(int sides) {
    Outcome outcome = Runs.lazily(after, coin(sides));
    if (outcome instanceof Outcome.Failed failed) {
      boolean forbidden = !failed.isDataError() || checks.contains(Check.ERRORS);
      return forbidden && allowed.neverFails()
          ? Option.some(
              new Fault(
                  Check.ERRORS,
                  "adds a run-time error",
                  "Only the plan after fails: "
                      + failed.error().getMessage()
                      + (failed.isDataError() ? STRICT_HINT : ""),
                  failed.isDataError() ? null : failed.error()))
          : Option.none();
    }
    return outcome instanceof Outcome.Rows rows
        ? foreignResult(rows.result().rows())
        : Option.none();
  }

  private Option<Fault> contraryFault(int sides) {
    FactCheck facts = new FactCheck();
    Outcome outcome =
        Runs.contrarily(after, coin(sides), checks.contains(Check.FACTS) ? facts : Observer.NONE);
    Option<Fault> fault =
        outcome instanceof Outcome.Rows rows
            ? foreignResult(rows.result().rowsWithTiesReversed())
            : Option.none();
    return fault.orElse(facts::fault);
  }

  /** That the rewrite gave rows which the plan cannot give. */
  private Option<Fault> foreignResult(List<Row> rows) {
    if (!checks.contains(Check.ROWS) || !allowed.noneIs(result -> equality.fit(rows, result))) {
      return Option.none();
    }
    List<Row> expected = allowed.first().get().rows();
    String both = section("Rows before", expected) + section("Rows after", rows);
    if (!allowed.noneIs(result -> equality.fitAsBag(rows, result))) {
      return Option.some(new Fault(Check.ROWS, "changes the order of the rows", both));
    }
    String differences =
        section("Rows only before", equality.surplus(expected, rows))
            + section("Rows only after", equality.surplus(rows, expected));
    boolean hasChoice = !allowed.noneIs(result -> !equality.fitAsBag(expected, result));
    String note =
        hasChoice ? "The plan before has other possible results, but that is none of them.\n" : "";
    return Option.some(new Fault(Check.ROWS, "changes the rows", differences + note));
  }

  /** That chance can give the plan rows which the rewrite never gives. */
  private Option<Fault> lostResult() {
    if (!checks.contains(Check.ROWS) && !checks.contains(Check.CHANCE)) {
      return Option.none();
    }
    PossibleResults kept = new PossibleResults(after);
    for (int sides : TOSSES) {
      if (Runs.contrarily(before, coin(sides), Observer.NONE) instanceof Outcome.Rows rows
          && rows.forced()
          && kept.noneIs(result -> equality.fitAsBag(rows.result().rows(), result))) {
        return Option.some(
            new Fault(
                Check.CHANCE,
                "loses results of a nondeterministic call",
                section("Rows that only the plan before can give", rows.result().rows())));
      }
    }
    return Option.none();
  }

  private String section(String title, List<Row> rows) {
    return RowText.section(title, before.output(), rows);
  }

  private static IntSupplier coin(int sides) {
    return new IntSupplier() {
      private int tosses;

      @Override
      public int getAsInt() {
        return (sides >> (tosses++ % Short.SIZE)) & 1;
      }
    };
  }
}
