package dev.fixpoint.testkit.compare;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fixpoint.compare.proof.QueryProver;
import dev.fixpoint.compare.rows.PlanTables;
import dev.fixpoint.compare.witness.DeclaredConstraints;
import dev.fixpoint.compare.witness.SqlText;
import dev.fixpoint.compare.witness.Witness;
import dev.fixpoint.compare.witness.WitnessSearch;
import dev.fixpoint.expr.Column;
import dev.fixpoint.limit.Deadline;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.sql.Planner;
import dev.fixpoint.testkit.generate.PlanGenerator;
import dev.fixpoint.testkit.shrink.Shrinker;
import io.vavr.collection.Array;
import io.vavr.collection.Iterator;
import io.vavr.control.Option;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/**
 * No pair is both proved and refuted. The pairs are near misses: a generated plan beside itself
 * with one part taken out or replaced. {@code -Dfixpoint.seed} and {@code -Dfixpoint.pairs} search
 * on.
 */
class ProverPropertyTest {
  private static final int PAIRS = Integer.getInteger("fixpoint.pairs", 500);
  private static final int PAIRS_PER_PLAN = 4;
  private static final int TRIALS = 25;
  private static final Planner PLANNER = Planner.builder().build();

  private final Random random = new Random(Long.getLong("fixpoint.seed", 1));
  private int pairs;
  private int proved;
  private int refuted;

  @Test
  void noNearMissIsBothProvedAndRefuted() {
    while (pairs < PAIRS) {
      LogicalPlan plan = PlanGenerator.standard().sample(random.nextLong()).plan();
      List<LogicalPlan> others =
          Iterator.ofAll(Shrinker.steps(plan))
              .take(200)
              .filter(other -> isNearMiss(plan, other))
              .toJavaList();
      Collections.shuffle(others, random);
      others.stream().limit(PAIRS_PER_PLAN).forEach(other -> check(plan, other));
    }
    System.out.printf("%d pairs: %d proved, %d refuted%n", pairs, proved, refuted);
    assertThat(proved).isGreaterThan(PAIRS / 10);
    assertThat(refuted).isGreaterThan(PAIRS / 10);
  }

  private static boolean isNearMiss(LogicalPlan plan, LogicalPlan other) {
    return plan.isDeterministic()
        && other.output().map(Column::type).equals(plan.output().map(Column::type))
        && PlanTables.of(plan).containsAll(PlanTables.of(other))
        && other.size() < plan.size();
  }

  private void check(LogicalPlan first, LogicalPlan second) {
    QueryProver.Attempt proof = QueryProver.prove(first, second, Duration.ofSeconds(2));
    boolean isProved = proof.reach() == QueryProver.Reach.SAME_RESULTS;
    Option<Witness> witness =
        new WitnessSearch(
                first,
                second,
                new DeclaredConstraints(PLANNER, Array.of(first, second)),
                Deadline.NONE)
            .find(isProved ? TRIALS : 3, Deadline.NONE, true);
    pairs++;
    proved += isProved ? 1 : 0;
    refuted += witness.isDefined() ? 1 : 0;
    assertThat(
            witness
                .filter(
                    any ->
                        proof.reach() != QueryProver.Reach.NOTHING
                            && (isProved || !any.onlyInOrder()))
                .map(found -> found.tables().tables().flatMap(SqlText::insert)))
        .as("%s, for%n%s%s", proof.account(), first.explain(), second.explain())
        .isEmpty();
  }
}
