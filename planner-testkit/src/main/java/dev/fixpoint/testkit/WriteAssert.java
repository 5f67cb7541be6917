package dev.fixpoint.testkit;

import dev.fixpoint.limit.Deadline;
import dev.fixpoint.optimizer.Optimizer;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.rule.PlanInvariants;
import dev.fixpoint.sql.Planner;
import dev.fixpoint.testkit.check.WriteEffects;
import dev.fixpoint.testkit.generate.PlanGenerator;
import dev.fixpoint.testkit.generate.WriteGenerator;
import dev.fixpoint.write.TableWrite;
import java.util.SplittableRandom;

/**
 * Asserts that a planner's optimizer, with an engine's own rules, keeps what generated writes do to
 * their tables.
 *
 * <pre>assertWrites(planner).keepTheirEffect();</pre>
 */
public final class WriteAssert {
  private static final int DEFAULT_WRITES = 2_000;

  /**
   * Most writes change nothing, or leave a choice; far fewer useful ones than this prove nothing.
   */
  private static final int TRIES_PER_WRITE = 30;

  private final Optimizer optimizer;
  private WriteGenerator generator = WriteGenerator.standard();
  private int writes = DEFAULT_WRITES;
  private long seed;

  private WriteAssert(Optimizer optimizer) {
    this.optimizer = optimizer;
  }

  public static WriteAssert assertWrites(Planner planner) {
    return new WriteAssert(planner.optimizer().withStrict(true));
  }

  /**
   * Takes the writes' queries from a generator that knows an engine's nodes, functions or types.
   */
  public WriteAssert using(PlanGenerator queries) {
    generator = WriteGenerator.over(queries);
    return this;
  }

  public WriteAssert withSeed(long replacement) {
    seed = replacement;
    return this;
  }

  /** Sets how many writes shall both change their table and be rewritten; 2,000 by default. */
  public WriteAssert withWrites(int count) {
    if (count < 1) {
      throw new IllegalArgumentException("a property needs at least one write, not " + count);
    }
    writes = count;
    return this;
  }

  /**
   * Each optimized write keeps the {@link PlanInvariants}, leaves the same rows in its table, and
   * breaks a constraint only if the write does. The optimizer runs under the strict setting.
   */
  public WriteAssert keepTheirEffect() {
    SplittableRandom seeds = new SplittableRandom(seed);
    int useful = 0;
    for (long tried = 0; useful < writes; tried++) {
      if (tried == (long) TRIES_PER_WRITE * writes) {
        throw new AssertionError("only " + useful + " of " + tried + " writes could be judged");
      }
      long own = seeds.nextLong();
      TableWrite write = generator.write(own);
      LogicalPlan optimized = optimizer.optimize(write, PlanInvariants::check, Deadline.NONE);
      WriteEffects effects = new WriteEffects(write);
      if (optimized != write && effects.isCertain()) {
        for (String difference : effects.differenceOf(optimized)) {
          throw new RuleRefutedError(
              "The optimizer changes the effect of the write of seed %d.%nBefore:%n%sAfter:%n%s%s"
                  .formatted(own, write.explain(), optimized.explain(), difference),
              write,
              null);
        }
        useful += effects.changesRows() ? 1 : 0;
      }
    }
    return this;
  }
}
