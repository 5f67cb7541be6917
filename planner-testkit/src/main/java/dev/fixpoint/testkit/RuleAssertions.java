package dev.fixpoint.testkit;

import dev.fixpoint.rule.Batch;
import dev.fixpoint.rule.Rule;
import dev.fixpoint.sql.Planner;
import dev.fixpoint.testkit.check.Subject;

/**
 * Where a test of rules starts.
 *
 * <pre>assertRule(myRule).isSound();</pre>
 */
public final class RuleAssertions {
  private static final Planner STANDARD = Planner.builder().build();

  private RuleAssertions() {}

  public static RuleAssert assertRule(Rule rule) {
    return new RuleAssert(phase -> Subject.of(rule, phase), STANDARD);
  }

  /** Tests rules together, and names the one at fault. */
  public static RuleAssert assertBatch(Batch batch) {
    return new RuleAssert(phase -> Subject.of(batch, phase), STANDARD);
  }

  /**
   * Tests a planner's whole optimizer, with the strict setting and without, and names the rule at
   * fault.
   */
  public static RuleAssert assertPlanner(Planner planner) {
    return new RuleAssert(phase -> Subject.of(planner.optimizer()), planner);
  }
}
