package dev.fixpoint.testkit.optimizer;

import static dev.fixpoint.testkit.WriteAssert.assertWrites;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fixpoint.expr.And;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Expressions;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.Operator;
import dev.fixpoint.optimizer.Phase;
import dev.fixpoint.plan.Filter;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.rule.NodeRule;
import dev.fixpoint.rule.PlanInvariants;
import dev.fixpoint.rule.Rule;
import dev.fixpoint.rule.RuleContext;
import dev.fixpoint.sql.Planner;
import dev.fixpoint.testkit.RuleRefutedError;
import dev.fixpoint.testkit.generate.WriteGenerator;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.write.Delete;
import dev.fixpoint.write.Merge;
import dev.fixpoint.write.TableWrite;
import io.vavr.collection.Array;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

class WriteEffectsTest {
  /** {@code -Dfixpoint.writes=N} tries more. */
  @Test
  void theOptimizerKeepsTheEffectOfWrites() {
    assertWrites(Planner.builder().build())
        .withWrites(Integer.getInteger("fixpoint.writes", 300))
        .keepTheirEffect();
  }

  @Test
  void generatesEveryKindOfWriteAndClause() {
    Array<TableWrite> writes = Array.tabulate(200, WriteGenerator.standard()::write);

    assertThat(writes.map(TableWrite::kind)).contains("Insert", "Update", "Delete", "Merge");
    assertThat(
            writes
                .flatMap(write -> write.collect(Merge.class))
                .flatMap(Merge::clauses)
                .map(clause -> clause.when() + " " + clause.action())
                .distinct())
        .hasSize(5);
    assertThat(writes).anyMatch(write -> !write.subqueries().isEmpty());
    assertThat(writes.flatMap(PlanInvariants::violations)).isEmpty();
  }

  @Test
  void refutesARuleThatFiltersTheSourceOfAMergeThatInserts() {
    assertRefuted(
        Merge.class,
        merge -> {
          Array<Expression> own =
              And.conjuncts(merge.condition())
                  .filter(
                      each ->
                          !each.references().isEmpty()
                              && !each.contains(Trait.SUBQUERY)
                              && each.references().isSubsetOf(merge.source().outputSet()));
          Expression rest = And.of(And.conjuncts(merge.condition()).removeAll(own));
          return own.isEmpty()
              ? merge
              : new Merge(
                  merge.target(), new Filter(And.of(own), merge.source()), rest, merge.clauses());
        });
  }

  @Test
  void refutesARuleThatTakesNullForTrueInADelete() {
    assertRefuted(
        Delete.class,
        delete ->
            delete.condition().is(Operator.EQUAL)
                ? new Delete(
                    delete.target(),
                    Expressions.coalesce(Array.of(delete.condition(), Literal.TRUE)))
                : delete);
  }

  private static <N extends LogicalPlan> void assertRefuted(
      Class<N> kind, Function<N, LogicalPlan> rewrite) {
    Rule wrong =
        new NodeRule<>(kind) {
          @Override
          public String name() {
            return "Wrong";
          }

          @Override
          public LogicalPlan apply(N node, RuleContext context) {
            return rewrite.apply(node);
          }
        };
    Planner planner = Planner.builder().rule(Phase.LATE, wrong).build();

    assertThatThrownBy(() -> assertWrites(planner).keepTheirEffect())
        .isInstanceOf(RuleRefutedError.class)
        .hasMessageContaining("changes the effect");
  }
}
