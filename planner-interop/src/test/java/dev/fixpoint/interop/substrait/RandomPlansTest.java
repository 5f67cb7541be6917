package dev.fixpoint.interop.substrait;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.facts.PlanFacts;
import dev.fixpoint.interop.substrait.lowering.Lowering;
import dev.fixpoint.limit.Deadline;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.sql.Planner;
import dev.fixpoint.testkit.generate.PlanGenerator;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import org.junit.jupiter.api.Test;

/** Generated plans, whose shapes no query has, keep their rows in the lowering and in Substrait. */
class RandomPlansTest {
  private static final Planner PLANNER = Planner.builder().build();

  private static Array<LogicalPlan> plans(int count) {
    PlanGenerator generator = PlanGenerator.standard();
    return Array.tabulate(count, seed -> generator.sample(seed).withRows(seed))
        .filter(LogicalPlan::isDeterministic);
  }

  private static Option<Answer> answerOf(LogicalPlan plan) {
    try {
      return Option.some(Answer.of(PLANNER.run(plan)).sorted());
    } catch (SqlException failure) {
      assertThat(failure.isRecoverable()).as(failure + " in\n" + plan.explain()).isTrue();
      return Option.none();
    }
  }

  @Test
  void loweringKeepsTheRows() {
    int changed = 0;
    for (LogicalPlan plan : plans(1_500).flatMap(each -> Array.of(each, PLANNER.optimize(each)))) {
      LogicalPlan lowered = Lowering.apply(plan, false, Deadline.NONE);
      Option<Answer> expected =
          lowered == plan || !new PlanFacts().isRepeatable(plan) ? Option.none() : answerOf(plan);
      for (Answer actual : expected.flatMap(known -> answerOf(lowered))) {
        assertThat(lowered.output()).as(plan.explain()).isEqualTo(plan.output());
        assertThat(actual)
            .as(plan.explain() + "became\n" + lowered.explain())
            .isEqualTo(expected.get());
        changed++;
      }
    }
    assertThat(changed).isGreaterThan(200);
  }

  @Test
  void aPlanIsWrittenAsTheStandardDeclaresOrRefused() {
    int written = 0;
    for (LogicalPlan plan : plans(1_000)) {
      try {
        Declarations.check(SubstraitWriter.of(PLANNER).write(plan));
        written++;
      } catch (SqlException refusal) {
        assertThat(refusal.errorClass()).as(plan.explain()).isEqualTo("UNSUPPORTED_FEATURE");
      }
    }
    assertThat(written).isGreaterThan(400);
  }
}
