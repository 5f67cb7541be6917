package dev.fixpoint.testkit.check;

import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.rule.RuleChange;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/**
 * Decides whether the subject is wrong on one plan with its rows. The same plan gets the same
 * verdict.
 */
public final class Judge {
  /**
   * What one plan has shown.
   *
   * @param judged whether each check could be made; none on rows can if the plan itself fails on
   *     them
   */
  record Verdict(boolean fired, boolean judged, Option<Counterexample> counterexample) {}

  private final Subject subject;
  private final Set<Check> checks;

  public Judge(Subject subject, Set<Check> checks) {
    this.subject = subject;
    this.checks = checks;
  }

  Subject subject() {
    return subject;
  }

  boolean readsRows() {
    return checks.stream().anyMatch(Check::readsRows);
  }

  Judge without(Check... skipped) {
    return new Judge(subject, checksWithout(skipped));
  }

  /** A judge that looks only for faults like this one, and for wrong rows, which say the most. */
  Judge narrowedTo(Fault fault) {
    if (!checks.contains(fault.check())) {
      return this;
    }
    boolean addsRows = fault.check().readsRows() && checks.contains(Check.ROWS);
    return new Judge(subject, EnumSet.of(fault.check(), addsRows ? Check.ROWS : fault.check()));
  }

  Rewrite rewrite(LogicalPlan plan) {
    return Rewrite.run(subject.rewrite(), plan, false);
  }

  /**
   * Judges the rewrite under the strict setting, and also without it if that makes a difference.
   */
  Verdict judge(LogicalPlan plan) {
    Rewrite strict = Rewrite.run(subject.rewrite(), plan, true);
    Verdict first = judge(strict);
    if (first.counterexample().isDefined()) {
      return first;
    }
    Rewrite free = Rewrite.run(subject.rewrite(), plan, false);
    if (free.fired() == strict.fired() && free.after().equals(strict.after())) {
      return first;
    }
    Verdict second = judge(free);
    return new Verdict(
        first.fired() || second.fired(),
        first.judged() || second.judged(),
        second.counterexample());
  }

  /** The first change that is wrong by itself. */
  public Option<RuleChange> blame(Counterexample counterexample) {
    Check check = counterexample.fault().check();
    if (check == Check.CONVERGENCE || check == Check.CONVERGENCE_AMONG_BUILT_INS) {
      return Option.none();
    }
    Set<Check> wanted = narrowedTo(counterexample.fault()).checks;
    return Array.ofAll(counterexample.rewrite().changes())
        .find(
            change ->
                Rewrite.malformation(change.before(), change.after()).isDefined()
                    || (check.readsRows()
                        && new ResultComparison(change.before(), change.after(), wanted)
                            .fault()
                            .isDefined()));
  }

  private Verdict judge(Rewrite rewrite) {
    if (!rewrite.fired()) {
      return new Verdict(false, false, Option.none());
    }
    Option<Fault> fault = rewrite.malformation();
    boolean judged = true;
    if (fault.isEmpty() && readsRows()) {
      ResultComparison comparison =
          new ResultComparison(
              rewrite.before(),
              rewrite.after(),
              rewrite.isStrict() ? checks : checksWithout(Check.ERRORS));
      fault = comparison.fault();
      judged = comparison.isPossible();
    }
    Option<Counterexample> found =
        fault
            .map(wrong -> new Counterexample(rewrite, wrong))
            .orElse(() -> endless(Check.CONVERGENCE, Option.some(subject.repeated()), rewrite))
            .orElse(
                () -> endless(Check.CONVERGENCE_AMONG_BUILT_INS, subject.amongBuiltIns(), rewrite));
    return new Verdict(true, judged, found);
  }

  private Option<Counterexample> endless(
      Check check, Option<Subject.Rewriter> rewriter, Rewrite done) {
    if (!checks.contains(check) || rewriter.isEmpty() || rewriter.get() == subject.rewrite()) {
      return Option.none();
    }
    Rewrite rewrite = Rewrite.run(rewriter.get(), done.before(), done.isStrict());
    return rewrite.endlessness(check).map(fault -> new Counterexample(rewrite, fault));
  }

  private Set<Check> checksWithout(Check... skipped) {
    Set<Check> rest = EnumSet.noneOf(Check.class);
    rest.addAll(checks);
    rest.removeAll(List.of(skipped));
    return rest;
  }
}
