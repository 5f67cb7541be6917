package dev.fixpoint.testkit.check;

import dev.fixpoint.rule.Rule;
import dev.fixpoint.testkit.generate.PlanGenerator;
import dev.fixpoint.testkit.generate.Sample;
import dev.fixpoint.testkit.guide.ChangeFeatures;
import dev.fixpoint.testkit.guide.Corpus;
import dev.fixpoint.testkit.guide.RuleCode;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/**
 * Chooses the plans that a search tries. Some are new, and hold what the rules' code names. The
 * others vary a plan that took the rules down a rare branch, or that they changed in a rare way.
 */
final class Breeder {
  /** With more rules than this, the code of each says too little about what to try. */
  private static final int MOST_RULES_TO_FOLLOW = 8;

  /**
   * A plan, and what the subject made of it.
   *
   * @param repeats how often a change of this kind was seen before
   */
  record Trial(Sample sample, Rewrite rewrite, int repeats) {}

  private final Judge judge;
  private final PlanGenerator generator;
  private final Array<Rule> rules;
  private final SplittableRandom random;
  private final RuleCode code;
  private final PlanGenerator withAllHints;
  private PlanGenerator withReachedHints;
  private Array<Object> reachedHints = Array.empty();
  private final Corpus<Sample> byBranch;
  private Corpus<Sample> byChange;

  Breeder(Judge judge, PlanGenerator generator, SplittableRandom random) {
    Array<Rule> all = judge.subject().rules();
    Array<Rule> followed =
        all.size() <= MOST_RULES_TO_FOLLOW ? all : all.removeAll(Subject.builtInRules());
    this.judge = judge;
    this.generator = generator;
    this.rules =
        all.appendAll(
            Array.fill(all.size() / Math.max(1, followed.size()), () -> followed)
                .flatMap(each -> each));
    this.random = random;
    this.code = new RuleCode(followed);
    this.withAllHints = generator.favouring(code.allHints());
    this.withReachedHints = withAllHints;
    this.byBranch = newCorpus();
    this.byChange = newCorpus();
  }

  Trial next() {
    int choice = random.nextInt(100);
    Option<Sample> parent =
        choice < 35
            ? byChange.pick().orElse(byBranch::pick)
            : choice < 60 ? byBranch.pick().orElse(byChange::pick) : Option.none();
    Sample sample =
        parent
            .map(old -> old.mutate(random.nextLong()))
            .getOrElse(() -> someGenerator().sample(random.nextLong()));
    int known = code.branchesReached();
    List<Rewrite> rewrite = new ArrayList<>();
    byBranch.add(sample, code.branchesOf(() -> rewrite.add(judge.rewrite(sample.plan()))));
    if (code.branchesReached() > known && !code.reachedHints().equals(reachedHints)) {
      reachedHints = code.reachedHints();
      withReachedHints = generator.favouring(reachedHints);
    }
    Rewrite done = rewrite.get(0);
    return new Trial(
        sample,
        done,
        done.fired() ? byChange.add(sample, ChangeFeatures.of(done.before(), done.after())) : 0);
  }

  /** Lets the next plans be unlike those so far. */
  void forgetChanges() {
    byChange = newCorpus();
  }

  private Corpus<Sample> newCorpus() {
    return new Corpus<>(random, sample -> sample.plan().size());
  }

  private PlanGenerator someGenerator() {
    int choice = random.nextInt(10);
    PlanGenerator words = choice < 4 ? generator : choice < 5 ? withAllHints : withReachedHints;
    return rules.isEmpty() || random.nextInt(4) == 0
        ? words
        : words.suitedTo(rules.get(random.nextInt(rules.size())));
  }
}
