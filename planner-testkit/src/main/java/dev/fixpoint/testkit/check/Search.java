package dev.fixpoint.testkit.check;

import dev.fixpoint.compare.rows.PlanTables;
import dev.fixpoint.limit.Deadline;
import dev.fixpoint.optimizer.Optimizer;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.testkit.generate.PlanGenerator;
import dev.fixpoint.testkit.shrink.Shrinker;
import dev.fixpoint.tree.Trait;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.SplittableRandom;

/** Looks for a plan and rows on which the subject is wrong. */
public final class Search {
  private static final int PLANS_PER_FIRING = 25;
  private static final int FEWEST_PLANS_TO_GIVE_UP = 30_000;
  private static final int DATA_SETS = 4;
  private static final int DATA_SETS_FOR_A_NEW_KIND = 8;
  private static final int TESTS_OF_ONE_KIND = 20;
  private static final int REPEATS_PER_TEST = 5;
  private static final int FORMS_OF_A_QUERY = 3;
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
  private final Breeder breeder;
  private final SplittableRandom random;

  private Tally tally = Tally.NONE;

  public Search(Judge judge, PlanGenerator generator, long seed) {
    this.judge = judge;
    this.generator = generator;
    this.random = new SplittableRandom(seed);
    this.breeder = new Breeder(judge, generator, random);
  }

  /** Judges given plans, on the rows that their tables have. */
  public static Findings on(Judge judge, Array<LogicalPlan> plans) {
    Tally tally = Tally.NONE;
    for (LogicalPlan plan : plans) {
      Judge.Verdict verdict = judge.judge(plan);
      tally =
          verdict.fired()
              ? tally.plusPlan().plusFiring(true).plusTest(verdict.judged())
              : tally.plusPlan();
      if (verdict.counterexample().isDefined()) {
        return new Findings(tally, verdict.counterexample().map(found -> shrink(judge, found)));
      }
    }
    return new Findings(tally, Option.none());
  }

  /**
   * Judges queries on the rows that their tables have, and on so many generated sets. A rule that
   * leaves a query alone gets it as the built-in rules reshape it, which is how it will meet it.
   */
  public static Findings onQueries(
      Judge judge, Array<LogicalPlan> queries, PlanGenerator generator, long seed, int rowSets) {
    Tally tally = Tally.NONE;
    Judge onRows = judge.without(Check.CONVERGENCE, Check.CONVERGENCE_AMONG_BUILT_INS);
    for (LogicalPlan query : queries) {
      tally = tally.plusPlan();
      Array<Rewrite> firings = firingsOn(judge, query);
      boolean judged = false;
      for (Rewrite firing : firings) {
        Iterator<LogicalPlan> filled =
            generator.rowSets(firing.before(), firing.validAfter(), seed);
        for (int i = 0; i <= (judge.readsRows() ? rowSets / firings.size() : 0); i++) {
          Judge.Verdict verdict =
              i == 0 ? judge.judge(firing.before()) : onRows.judge(filled.next());
          judged |= verdict.judged();
          if (verdict.counterexample().isDefined()) {
            return new Findings(tally, verdict.counterexample().map(found -> shrink(judge, found)));
          }
        }
      }
      tally = firings.isEmpty() ? tally : tally.plusFiring(true).plusTest(judged);
    }
    return new Findings(tally, Option.none());
  }

  private static Array<Rewrite> firingsOn(Judge judge, LogicalPlan query) {
    Rewrite direct = judge.rewrite(query);
    if (direct.fired()) {
      return Array.of(direct);
    }
    List<LogicalPlan> forms = new ArrayList<>();
    Optimizer.standard()
        .withStrict(true)
        .optimize(query, change -> forms.add(change.after()), Deadline.NONE);
    return Array.ofAll(forms)
        .iterator()
        .map(judge::rewrite)
        .filter(Rewrite::fired)
        .take(FORMS_OF_A_QUERY)
        .toArray();
  }

  /**
   * Goes on until the subject has been tested on so many plans that it changes, or hardly ever
   * does.
   */
  public Findings run(int firings) {
    Option<Counterexample> first = next(firings);
    Tally untilFirst = tally;
    return new Findings(untilFirst, first.map(found -> smallest(shrink(judge, found), firings)));
  }

  /** Shrinking can get stuck where another start would not. */
  private Counterexample smallest(Counterexample first, int firings) {
    Counterexample best = first;
    for (int i = 0; i < FURTHER_COUNTEREXAMPLES && !isSmall(best.plan()); i++) {
      breeder.forgetChanges();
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
        && tally.tested() < firings
        && tally.plans() < Math.max(FEWEST_PLANS_TO_GIVE_UP, (long) firings * PLANS_PER_FIRING)) {
      Breeder.Trial trial = breeder.next();
      tally = tally.plusPlan();
      if (trial.rewrite().fired()) {
        tally = tally.plusFiring(trial.repeats() == 0);
        if (trial.repeats() < TESTS_OF_ONE_KIND || random.nextInt(REPEATS_PER_TEST) == 0) {
          found = test(trial);
        }
      }
    }
    return found;
  }

  private Option<Counterexample> test(Breeder.Trial trial) {
    Judge first =
        tally.tested() % PLANS_PER_RUN_AMONG_BUILT_INS == 0
            ? judge
            : judge.without(Check.CONVERGENCE_AMONG_BUILT_INS);
    Judge onRows = judge.without(Check.CONVERGENCE, Check.CONVERGENCE_AMONG_BUILT_INS);
    Iterator<LogicalPlan> filled =
        generator.rowSets(trial.sample().plan(), trial.rewrite().validAfter(), random.nextLong());
    Judge.Verdict verdict = first.judge(filled.next());
    boolean judged = verdict.judged();
    // The plans that a rule seldom gets to change are worth more rows.
    int sets =
        trial.repeats() == 0 && tally.firingRate() < 0.05 ? DATA_SETS_FOR_A_NEW_KIND : DATA_SETS;
    for (int i = 1; i < sets && judge.readsRows() && verdict.counterexample().isEmpty(); i++) {
      verdict = onRows.judge(filled.next());
      judged |= verdict.judged();
    }
    tally = tally.plusTest(judged);
    return verdict.counterexample().orElse(() -> testWithoutAncestors(trial.rewrite(), onRows));
  }

  /** The nodes above a wrong change often hide it, by dropping its rows or columns. */
  private Option<Counterexample> testWithoutAncestors(Rewrite whole, Judge onRows) {
    if (judge.subject().rules().size() > 1 || !judge.readsRows()) {
      return Option.none();
    }
    Rewrite lowest = lowestFiring(whole);
    if (lowest == whole) {
      return Option.none();
    }
    Iterator<LogicalPlan> filled =
        generator.rowSets(lowest.before(), lowest.validAfter(), random.nextLong());
    Option<Counterexample> found = Option.none();
    for (int i = 0; i < DATA_SETS && found.isEmpty(); i++) {
      found = onRows.judge(filled.next()).counterexample();
    }
    return found;
  }

  private Rewrite lowestFiring(Rewrite firing) {
    return firing
        .before()
        .children()
        .iterator()
        .filter(Search::standsAlone)
        .map(judge::rewrite)
        .find(Rewrite::fired)
        .map(this::lowestFiring)
        .getOrElse(firing);
  }

  private static boolean standsAlone(LogicalPlan plan) {
    return plan.outerReferences().isEmpty()
        && !plan.contains(Trait.CTE_REF)
        && !plan.contains(Trait.RECURSIVE_REF);
  }
}
