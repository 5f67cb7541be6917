package dev.fixpoint.testkit.optimizer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fixpoint.catalog.FieldPath;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Operator;
import dev.fixpoint.plan.Filter;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Relation;
import dev.fixpoint.scan.ColumnRanges;
import dev.fixpoint.sql.Planner;
import dev.fixpoint.testkit.generate.PlanGenerator;
import dev.fixpoint.testkit.generate.Shape;
import dev.fixpoint.tree.Trait;
import io.vavr.collection.Array;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ColumnRangesTest {
  private static final Planner PLANNER =
      OptimizerProperties.plannerOver(
          "CREATE TABLE t (a INT, b INT, s STRING, d DATE, x DOUBLE, f BOOLEAN, p STRUCT<n: INT>)");

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          a IN (3, 1, NULL) AND a <> 3                 | {a={1}}                            | 0
          a NOT IN (1, NULL)                           | nothing                            | 0
          a < 5 OR a BETWEEN 5 AND 7 OR a IS NULL      | {a={NULL, (-∞, 7]}}                | 0
          NOT (a <=> 1)                                | {a={NULL, (-∞, 1), (1, ∞)}}        | 0
          (a = 1 AND b = 2) OR (a = 3 AND s = 'x')     | {a={1, 3}}                         | 1
          s LIKE 'ab%'                                 | {s={['ab', 'ac')}}                 | 0
          NOT f AND 3 < p.n                            | {f={false}, p.n={(3, ∞)}}          | 0
          x > 1e308                                    | {x={(1.0E308, ∞)}}                 | 0
          a + b > 0 AND b > 1L                         | {b={(1, ∞)}}                       | 1
          d >= current_date - 7                        | {}                                 | 1
          """)
  void readsTheRangesOfAnOptimizedCondition(String condition, String ranges, int remainder) {
    ColumnRanges found = ColumnRanges.of(conjunctsOf(condition));

    assertThat(found).hasToString(ranges);
    assertThat(found.remainder()).hasSize(remainder);
  }

  @Test
  void pinsTheClockOnRequest() {
    ColumnRanges found =
        ColumnRanges.of(
            conjunctsOf("d >= current_date - 7"), Instant.parse("2024-05-08T10:00:00Z"));

    assertThat(
            found.allowsBetween(
                FieldPath.of("d"), LocalDate.of(2024, 4, 1), LocalDate.of(2024, 4, 30)))
        .isFalse();
    assertThat(
            found.allowsBetween(
                FieldPath.of("d"), LocalDate.of(2024, 4, 1), LocalDate.of(2024, 5, 1)))
        .isTrue();
    assertThat(found.remainder()).isEmpty();
  }

  @Test
  void aPrefixEndsBeforeTheNextCodePoint() {
    ColumnRanges found = ColumnRanges.of(conjunctsOf("startswith(s, 'a\\uFFFF')"));

    assertThat(found.allows(FieldPath.of("s"), "a\uFFFF\uD83D\uDE00")).isTrue();
    assertThat(found.allows(FieldPath.of("s"), "a\uD800\uDC00")).isFalse();
  }

  /** A row passes a condition exactly if it is within the ranges and passes the remainder. */
  @Test
  void rangesAndRemainderMeanTheCondition() {
    int restricted = 0;
    for (long seed = 0; seed < 3_000; seed++) {
      Filter filter =
          PlanGenerator.standard()
              .aimedAt(Shape.of(Filter.class))
              .sample(seed)
              .withRows(seed)
              .collect(Filter.class)
              .find(
                  each ->
                      each.child() instanceof Relation
                          && each.isDeterministic()
                          && !each.canFail()
                          && each.outerReferences().isEmpty()
                          && !each.contains(Trait.SUBQUERY))
              .getOrNull();
      if (filter == null) {
        continue;
      }
      ColumnRanges ranges = ColumnRanges.of(filter.conjuncts());
      Array<Column> columns = filter.output();
      Array<List<Object>> within =
          PLANNER
              .run(Filter.of(ranges.remainder(), filter.child()))
              .filter(
                  row ->
                      Array.range(0, columns.size())
                          .forAll(
                              i -> ranges.allows(FieldPath.of(columns.get(i).name()), row.get(i))));

      assertThat(within.size()).as("%s%s", filter, ranges).isEqualTo(PLANNER.run(filter).size());
      restricted += ranges.byPath().isEmpty() ? 0 : 1;
    }
    assertThat(restricted).isGreaterThan(100);
  }

  /** The optimizer's own NULL tests are left out, and a condition that it refutes is kept. */
  private static Array<Expression> conjunctsOf(String condition) {
    LogicalPlan analyzed = PLANNER.analyze("SELECT * FROM t WHERE " + condition).plan();
    return PLANNER
        .optimize(analyzed)
        .collect(Filter.class)
        .orElse(analyzed.collect(Filter.class))
        .head()
        .conjuncts()
        .reject(each -> each.is(Operator.IS_NOT_NULL));
  }
}
