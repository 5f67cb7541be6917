package dev.fixpoint.testkit.zoo;

import static dev.fixpoint.testkit.RuleAssertions.assertBatch;
import static dev.fixpoint.testkit.RuleAssertions.assertRule;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.fixpoint.compare.proof.QueryProver;
import dev.fixpoint.compare.rows.PlanTables;
import dev.fixpoint.optimizer.Phase;
import dev.fixpoint.plan.Filter;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Sort;
import dev.fixpoint.rule.Batch;
import dev.fixpoint.rule.Rule;
import dev.fixpoint.testkit.RuleAssert;
import dev.fixpoint.testkit.RuleRefutedError;
import dev.fixpoint.testkit.check.Subject;
import io.vavr.collection.Array;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

/**
 * The kit refutes rules with mistakes that real optimizers have made, without being told where to
 * look.
 */
class ZooTest {
  private static final int SEEDS = Integer.getInteger("fixpoint.seeds", 1);
  private static final Array<Rule> WRONG_RULES =
      Array.of(
              WrongFilterRules.all(),
              WrongJoinRules.all(),
              WrongRowCountRules.all(),
              WrongSubqueryRules.all(),
              WrongExpressionRules.all(),
              WrongCalendarRules.all(),
              WrongScaleRules.all(),
              WrongSizeRules.all(),
              WrongVariantRules.all())
          .flatMap(rules -> rules);

  private static Map<String, Supplier<RuleAssert>> zoo() {
    Map<String, Supplier<RuleAssert>> zoo = new LinkedHashMap<>();
    WRONG_RULES.forEach(rule -> zoo.put(rule.name(), () -> assertRule(rule)));
    Rule pullUp =
        Rule.on(
            "PullFilterAboveSort",
            Sort.class,
            sort ->
                sort.child() instanceof Filter filter && sort.isDeterministic() && !sort.canFail()
                    ? filter.withChild(sort.withChild(filter.child()))
                    : sort);
    Rule pushDown =
        Rule.on(
            "PushFilterBelowSort",
            Filter.class,
            filter ->
                filter.child() instanceof Sort sort && filter.isDeterministic()
                    ? sort.withChild(filter.withChild(sort.child()))
                    : filter);
    zoo.put("UndoABuiltInRule", () -> assertRule(pullUp));
    zoo.put("UndoEachOther", () -> assertBatch(Batch.toFixpoint("Seesaw", pullUp, pushDown)));
    return zoo;
  }

  @Test
  void refutesEveryRuleOnEachSeedAndShrinksNineInTen() {
    List<String> missed = new ArrayList<>();
    List<String> large = new ArrayList<>();
    Map<String, Supplier<RuleAssert>> zoo = zoo();
    zoo.forEach(
        (name, assertion) -> {
          for (int seed = 1; seed <= SEEDS; seed++) {
            Throwable thrown = catchThrowable(assertion.get().withSeed(seed)::isSound);
            if (!(thrown instanceof RuleRefutedError refuted)) {
              missed.add(name + " on seed " + seed + ": " + thrown);
              continue;
            }
            WRONG_RULES
                .find(rule -> rule.name().equals(name))
                .forEach(rule -> assertNotProved(rule, refuted));
            if (PlanTables.nodeCount(refuted.plan()) > 6
                || PlanTables.rowCount(refuted.plan()) > 4) {
              large.add(refuted.getMessage());
            }
          }
        });

    System.out.printf(
        "%d wrong rules, %d seeds: %d missed, %d not small%n",
        zoo.size(), SEEDS, missed.size(), large.size());
    assertThat(zoo).hasSizeGreaterThanOrEqualTo(77);
    assertThat(missed).isEmpty();
    assertThat(large).hasSizeLessThanOrEqualTo(zoo.size() * SEEDS / 10);
  }

  /** The prover of {@code compare} must not vouch for a rewrite that changes the rows. */
  private static void assertNotProved(Rule rule, RuleRefutedError refuted) {
    if (refuted.getMessage().startsWith(rule.name() + " changes the rows")) {
      LogicalPlan before = refuted.plan();
      Array<QueryProver.Reach> proofs =
          Array.of(true, false)
              .map(
                  strict ->
                      Subject.of(rule, Phase.OPERATORS)
                          .rewrite()
                          .apply(before, strict, change -> {}))
              .map(after -> QueryProver.prove(before, after, Duration.ofSeconds(20)).reach());
      assertThat(proofs).as(refuted.getMessage()).contains(QueryProver.Reach.NOTHING);
    }
  }
}
