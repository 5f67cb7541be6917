package dev.fixpoint.testkit;

import dev.fixpoint.facts.PlanFacts;
import dev.fixpoint.optimizer.Phase;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.rule.PlanInvariants;
import dev.fixpoint.sql.Planner;
import dev.fixpoint.sql.Query;
import dev.fixpoint.testkit.check.Check;
import dev.fixpoint.testkit.check.Counterexample;
import dev.fixpoint.testkit.check.Judge;
import dev.fixpoint.testkit.check.Search;
import dev.fixpoint.testkit.check.Subject;
import dev.fixpoint.testkit.check.Tally;
import dev.fixpoint.testkit.generate.PlanGenerator;
import dev.fixpoint.testkit.generate.Shape;
import dev.fixpoint.testkit.report.FailureReport;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Function;

/**
 * Assertions on a rule, a batch or a planner. Settings come first. Each assertion then runs at
 * once, on generated plans and rows, and throws an {@link AssertionError} that shows the smallest
 * case that it could find. Each also fails if the rule hardly ever fires, or leaves a broken plan.
 *
 * <pre>assertRule(myRule).preservesSchema().preservesRows().converges().firesOnAtLeast(0.05);</pre>
 *
 * <p>The system property {@code fixpoint.seed}, a number or {@code random}, replaces the default
 * seed.
 */
public final class RuleAssert {
  private static final int DEFAULT_PLANS = 2_000;
  private static final int PLANS_PER_ROW_SET = 4;
  private static final double LEAST_FIRING_RATE = 0.005;

  private static final double LEAST_JUDGED_SHARE = 0.05;

  private final Function<Phase, Subject> subjects;
  private final Planner planner;
  private PlanGenerator generator;
  private Option<Shape> aim = Option.none();
  private Phase phase = Phase.OPERATORS;
  private long seed = defaultSeed();
  private int plans = DEFAULT_PLANS;
  private boolean allowsNewErrors;
  private Array<LogicalPlan> given = Array.empty();
  private boolean generatesRows;
  private Option<Tally> lastTally = Option.none();

  RuleAssert(Function<Phase, Subject> subjects, Planner planner) {
    this.subjects = subjects;
    this.planner = planner;
    this.generator = PlanGenerator.standard().withFunctions(planner.functions());
  }

  /** Takes the plans from a generator that knows an engine's nodes, functions or types. */
  public RuleAssert using(PlanGenerator replacement) {
    generator = replacement;
    return changed();
  }

  /** Makes every plan contain a shape. */
  public RuleAssert aimedAt(Shape shape) {
    aim = Option.some(shape);
    return changed();
  }

  public RuleAssert withSeed(long replacement) {
    seed = replacement;
    return changed();
  }

  /**
   * Sets on how many plans that it changes the rule is tested, 2,000 by default. Each is run on
   * several sets of rows.
   */
  public RuleAssert withPlans(int count) {
    if (count < 1) {
      throw new IllegalArgumentException("a property needs at least one plan, not " + count);
    }
    plans = count;
    return changed();
  }

  /**
   * Sets where among the built-in rules the rules must converge; by default {@link
   * Phase#OPERATORS}.
   */
  public RuleAssert inPhase(Phase replacement) {
    phase = replacement;
    return changed();
  }

  /** Accepts new run-time errors, from a rule that is never run under the strict setting. */
  public RuleAssert allowingNewErrors() {
    allowsNewErrors = true;
    return changed();
  }

  /**
   * Tests these analyzed plans on the rows of their tables, and generates none. The rule need not
   * fire on them, since that is how many a fault is fixed.
   */
  public RuleAssert on(LogicalPlan plan, LogicalPlan... more) {
    given = Array.of(more).prepend(plan);
    generatesRows = false;
    for (String violation : given.flatMap(PlanInvariants::violations)) {
      throw new IllegalArgumentException("only a valid analyzed plan can be tested: " + violation);
    }
    return changed();
  }

  /**
   * Tests the queries of a script, which declares its tables, on the rows that it inserts and on
   * generated ones. The assertion fails if the rule fires on none of the forms of some query.
   */
  public RuleAssert on(String script) {
    return on(planner, script);
  }

  /** Like {@link #on(String)}, with the tables, functions and types of a planner. */
  public RuleAssert on(Planner reader, String script) {
    given = reader.newSession().execute(script).map(Query::analyzed);
    if (given.isEmpty()) {
      throw new IllegalArgumentException("the script has no query");
    }
    generatesRows = true;
    return changed();
  }

  /** Makes all of the assertions but {@link #firesOnAtLeast}, in one search. */
  public RuleAssert isSound() {
    return check(unlessAllowed(EnumSet.allOf(Check.class)));
  }

  /**
   * The columns keep their ids, names, types and order, and the {@link PlanInvariants} hold after
   * each change.
   */
  public RuleAssert preservesSchema() {
    return check(EnumSet.of(Check.SCHEMA));
  }

  /**
   * The rows are the same as a bag, and in order as far as a Sort promises one. Where limits, ties
   * or chance leave a choice, any result that the plan could have given is right. This includes
   * {@link #addsNoErrors}.
   */
  public RuleAssert preservesRows() {
    return check(unlessAllowed(EnumSet.of(Check.ROWS, Check.ERRORS)));
  }

  /** Under the strict setting, the rewritten plan fails only on rows on which the plan could. */
  public RuleAssert addsNoErrors() {
    return check(EnumSet.of(Check.ERRORS));
  }

  /** No nondeterministic call is duplicated, merged, folded or moved to other rows. */
  public RuleAssert keepsNondeterministicCalls() {
    return check(EnumSet.of(Check.CHANCE));
  }

  /** What {@link PlanFacts} says of each node of the rewritten plan is true of its rows. */
  public RuleAssert keepsFactsTrue() {
    return check(EnumSet.of(Check.FACTS));
  }

  /** The rules come to rest, both alone and among the built-in rules. */
  public RuleAssert converges() {
    return check(EnumSet.of(Check.CONVERGENCE, Check.CONVERGENCE_AMONG_BUILT_INS));
  }

  /** The rule changed at least this share, from 0 to 1, of the plans that were tried. */
  public RuleAssert firesOnAtLeast(double share) {
    if (!(share >= 0 && share <= 1)) {
      throw new IllegalArgumentException("a share is between 0 and 1, not " + share);
    }
    if (lastTally.isEmpty()) {
      preservesSchema();
    }
    if (lastTally.get().firingRate() < share) {
      throw seldom(
          lastTally.get(),
          String.format(Locale.ROOT, "less than the %.1f%% that it must", 100 * share));
    }
    return this;
  }

  /** The rule's name, and how often it fired for the last assertion. */
  @Override
  public String toString() {
    return subjects.apply(phase).name() + lastTally.map(tally -> " " + tally).getOrElse("");
  }

  private Set<Check> unlessAllowed(Set<Check> checks) {
    if (allowsNewErrors) {
      checks.remove(Check.ERRORS);
    }
    return checks;
  }

  private RuleAssert check(Set<Check> checks) {
    Subject subject = subjects.apply(phase);
    Judge judge = new Judge(subject, checks);
    Search.Findings findings = search(judge);
    Tally tally = findings.tally();
    lastTally = Option.some(tally);
    for (Counterexample found : findings.counterexample()) {
      String origin =
          given.isEmpty()
              ? "Found in plan " + tally.plans() + " of seed " + seed + "."
              : "Shrunk from given plan " + tally.plans() + ".";
      throw new RuleRefutedError(
          FailureReport.of(subject, found, judge.blame(found), origin),
          found.plan(),
          found.fault().cause());
    }
    if (generatesRows && tally.fired() < tally.plans()) {
      throw new AssertionError(
          "%s never fired on %d of the %d given queries, so they prove nothing."
              .formatted(subject.name(), tally.plans() - tally.fired(), tally.plans()));
    }
    if (given.isEmpty() && tally.tested() < plans && tally.firingRate() < LEAST_FIRING_RATE) {
      throw seldom(tally, "too few to prove anything");
    }
    if ((given.isEmpty() || generatesRows)
        && tally.judged() < LEAST_JUDGED_SHARE * tally.tested()) {
      throw new AssertionError(
          "%s %s with seed %d, but only %d of those could be run. An engine's node must be an ExecutablePlan, and its functions must not fail on every row."
              .formatted(subject.name(), tally, seed, tally.judged()));
    }
    return this;
  }

  private Search.Findings search(Judge judge) {
    if (given.isEmpty()) {
      return new Search(judge, aim.map(generator::aimedAt).getOrElse(generator), seed).run(plans);
    }
    return generatesRows
        ? Search.onQueries(judge, given, generator, seed, 1 + plans / PLANS_PER_ROW_SET)
        : Search.on(judge, given);
  }

  private AssertionError seldom(Tally tally, String verdict) {
    return new AssertionError(
        "%s %s with seed %d, %s. Aim at the shape that it matches, or add what it needs to the generator."
            .formatted(subjects.apply(phase).name(), tally, seed, verdict));
  }

  private RuleAssert changed() {
    lastTally = Option.none();
    return this;
  }

  private static long defaultSeed() {
    String seed = System.getProperty("fixpoint.seed", "0");
    if (!seed.matches("random|-?\\d+")) {
      throw new IllegalArgumentException(
          "fixpoint.seed is a number or `random`, not `" + seed + "`");
    }
    return seed.equals("random") ? new SplittableRandom().nextLong() : Long.parseLong(seed);
  }
}
