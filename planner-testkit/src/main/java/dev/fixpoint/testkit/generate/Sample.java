package dev.fixpoint.testkit.generate;

import dev.fixpoint.plan.LogicalPlan;

/** One generated plan, from which similar ones can be derived. */
public final class Sample {
  private final PlanGenerator generator;
  private final Genome genome;
  private final LogicalPlan overEmptyTables;

  Sample(PlanGenerator generator, Genome genome) {
    this.generator = generator;
    this.genome = genome;
    this.overEmptyTables = generator.build(new Dice(genome));
  }

  /** The plan, over tables without rows. */
  public LogicalPlan plan() {
    return overEmptyTables;
  }

  /** The plan, over tables with the rows that a seed gives. */
  public LogicalPlan withRows(long seed) {
    return generator.withRandomRows(overEmptyTables, seed);
  }

  /** A sample that differs from this one in a few places. */
  public Sample mutate(long seed) {
    return new Sample(generator, genome.mutate(seed));
  }
}
