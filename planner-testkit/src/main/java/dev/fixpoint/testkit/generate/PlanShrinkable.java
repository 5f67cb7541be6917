package dev.fixpoint.testkit.generate;

import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.testkit.shrink.Shrinker;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import net.jqwik.api.Shrinkable;
import net.jqwik.api.ShrinkingDistance;

/** Lets jqwik shrink a plan and its rows by the kit's steps. */
record PlanShrinkable(LogicalPlan value) implements Shrinkable<LogicalPlan> {
  @Override
  public Stream<Shrinkable<LogicalPlan>> shrink() {
    Iterable<LogicalPlan> steps = () -> Shrinker.steps(value);
    return StreamSupport.stream(steps.spliterator(), false).map(PlanShrinkable::new);
  }

  @Override
  public ShrinkingDistance distance() {
    return ShrinkingDistance.of(Shrinker.sizeOf(value));
  }
}
