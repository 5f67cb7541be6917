package dev.fixpoint.testkit.check;

import dev.fixpoint.compare.rows.PlanTables;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.testkit.generate.PlanGenerator;
import dev.fixpoint.testkit.generate.Sample;
import dev.fixpoint.testkit.shrink.Shrinker;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/**
 * Looks for a plan on which the subject is wrong. Some plans are new; the others are variations of
 * those on which it fired, so that a rule with a rare pattern is still tried on many plans.
 */
public final class Search {
  private static final int PLANS_PER_FIRING = 25;
  private static final int FEWEST_PLANS_TO_GIVE_UP = 30_000;
  private static final int DATA_SETS = 4;
  private static final int VARIATION_PERCENT = 55;
  private static final int PLANS_PER_RUN_AMONG_BUILT_INS = 4;
  private static final int FURTHER_COUNTEREXAMPLES = 6;
  private static final int SMALL_PLAN = 5;
  private static final int FEW_ROWS = 4;

  /**
   * The smallest counterexample, if there is any, and what had been tested when the first was
   * found.
   */
  public record Findings(Tally tally, Option<Counterexample> counterexample) {}

  private final Judge judge;
  private final PlanGenerator generator;
  private final Array<PlanGenerator> focused;
  private final SplittableRandom random;

  /**
   * Variations are kept with their first ancestor, so that a fertile one cannot crowd out the rest.
   */
  private final List<List<Sample>> families = new ArrayList<>();

  private Tally tally = Tally.NONE;

  public Search(Judge judge, PlanGenerator generator, long seed) {
    this.judge = judge;
    this.generator = generator;
    this.focused = judge.subject().rules().map(generator::suitedTo);
    this.random = new SplittableRandom(seed);
  }

  /** Judges given plans, on the rows that their tables have. */
  public static Findings on(Judge judge, Array<LogicalPlan> plans) {
    Tally tally = Tally.NONE;
    for (LogicalPlan plan : plans) {
      Judge.Verdict verdict = judge.judge(plan);
      tally = tally.plus(verdict.fired(), verdict.judged());
      if (verdict.counterexample().isDefined()) {
        return new Findings(tally, verdict.counterexample().map(found -> shrink(judge, found)));
      }
    }
    return new Findings(tally, Option.none());
  }

  /** Goes on until the subject has fired on so many plans, or hardly ever does. */
  public Findings run(int firings) {
    Option<Counterexample> first = next(firings);
    Tally untilFirst = tally;
    return new Findings(untilFirst, first.map(found -> smallest(shrink(judge, found), firings)));
  }

  /** Shrinking can get stuck where another start would not. */
  private Counterexample smallest(Counterexample first, int firings) {
    Counterexample best = first;
    for (int i = 0; i < FURTHER_COUNTEREXAMPLES && !isSmall(best.plan()); i++) {
      families.clear();
      for (Counterexample found : next(firings)) {
        Counterexample other = shrink(judge, found);
        best =
            isSmall(other.plan()) || Shrinker.isSmaller(other.plan(), best.plan()) ? other : best;
      }
    }
    return best;
  }

  private static boolean isSmall(LogicalPlan plan) {
    return PlanTables.nodeCount(plan) <= SMALL_PLAN && PlanTables.rowCount(plan) <= FEW_ROWS;
  }

  private static Counterexample shrink(Judge judge, Counterexample found) {
    Judge narrow = judge.narrowedTo(found.fault());
    LogicalPlan smallest =
        Shrinker.shrink(found.plan(), plan -> narrow.judge(plan).counterexample().isDefined());
    return narrow.judge(smallest).counterexample().getOrElse(found);
  }

  private Option<Counterexample> next(int firings) {
    Option<Counterexample> found = Option.none();
    while (found.isEmpty()
        && tally.fired() < firings
        && tally.plans() < Math.max(FEWEST_PLANS_TO_GIVE_UP, (long) firings * PLANS_PER_FIRING)) {
      boolean varies = !families.isEmpty() && random.nextInt(100) < VARIATION_PERCENT;
      List<Sample> family = varies ? pick(families) : new ArrayList<>();
      Sample sample =
          varies
              ? pick(family).mutate(random.nextLong())
              : someGenerator().sample(random.nextLong());
      Judge.Verdict verdict = test(sample);
      tally = tally.plus(verdict.fired(), verdict.judged());
      if (verdict.fired()) {
        family.add(sample);
        if (!varies) {
          families.add(family);
        }
      }
      found = verdict.counterexample();
    }
    return found;
  }

  private Judge.Verdict test(Sample sample) {
    Judge first =
        tally.fired() % PLANS_PER_RUN_AMONG_BUILT_INS == 0
            ? judge
            : judge.without(Check.CONVERGENCE_AMONG_BUILT_INS);
    if (!first.fires(sample.plan())) {
      return new Judge.Verdict(false, false, Option.none());
    }
    Judge.Verdict verdict = first.judge(sample.withRows(random.nextLong()));
    boolean judged = verdict.judged();
    Judge onRows = judge.without(Check.CONVERGENCE, Check.CONVERGENCE_AMONG_BUILT_INS);
    for (int i = 1; i < DATA_SETS && judge.readsRows() && verdict.counterexample().isEmpty(); i++) {
      verdict = onRows.judge(sample.withRows(random.nextLong()));
      judged |= verdict.judged();
    }
    return new Judge.Verdict(true, judged, verdict.counterexample());
  }

  private PlanGenerator someGenerator() {
    return focused.isEmpty() || random.nextInt(4) == 0
        ? generator
        : focused.get(random.nextInt(focused.size()));
  }

  private <T> T pick(List<T> options) {
    return options.get(random.nextInt(options.size()));
  }
}
