package dev.fixpoint.answers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fixpoint.expr.AggregateCall;
import dev.fixpoint.expr.AggregateRoutine;
import dev.fixpoint.expr.AggregateRoutine.Property;
import dev.fixpoint.type.TypeKind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/** Checks each {@link Property} that an aggregate declares, on given rows of argument values. */
record AggregateLaws(AggregateCall call, Random random) {
  void check(List<Object[]> rows) {
    Outcome result = over(rows);
    List<Object[]> complete =
        rows.stream().filter(row -> !Arrays.asList(row).contains(null)).toList();
    assertThat(call.valueOnNoRows().value()).isEqualTo(over(List.of()).value());
    if (declares(Property.SKIPS_NULLS)) {
      requireSame(over(complete), result, Property.SKIPS_NULLS, rows);
    }
    if (declares(Property.IGNORES_DUPLICATES) && !rows.isEmpty()) {
      List<Object[]> more = new ArrayList<>(rows);
      more.add(rows.get(random.nextInt(rows.size())));
      requireSame(over(more), result, Property.IGNORES_DUPLICATES, more);
    }
    if (declares(Property.IGNORES_ORDER) && !isRounded()) {
      List<Object[]> shuffled = new ArrayList<>(rows);
      Collections.shuffle(shuffled, random);
      requireSame(over(shuffled), result, Property.IGNORES_ORDER, rows);
    }
    if (declares(Property.IDENTITY_ON_ONE_ROW) && !rows.isEmpty()) {
      requireSame(
          over(rows.subList(0, 1)),
          new Outcome(rows.get(0)[0], null),
          Property.IDENTITY_ON_ONE_ROW,
          rows);
    }
    if (declares(Property.COUNTS_ROWS)) {
      assertThat(result.value()).isEqualTo((long) complete.size());
    }
    if (declares(Property.NEVER_NULL)
        || (declares(Property.NOT_NULL_ON_VALUES) && !complete.isEmpty())) {
      assertThat(result.text(call.type()))
          .as("over %s", Arrays.deepToString(rows.toArray()))
          .isNotEqualTo("NULL");
    }
  }

  private boolean declares(Property property) {
    return call.routine().has(property);
  }

  /** Arithmetic in floating point depends on the order, which the declaration allows for. */
  private boolean isRounded() {
    return (call.type().contains(TypeKind.DOUBLE) || call.type().contains(TypeKind.FLOAT))
        && !call.routine().name().matches("min|max|mode.*|median|percentile.*");
  }

  private void requireSame(Outcome actual, Outcome expected, Property law, List<Object[]> rows) {
    assertThat(actual.text(call.type()))
        .as("%s over %s", law, Arrays.deepToString(rows.toArray()))
        .isEqualTo(expected.text(call.type()));
  }

  private Outcome over(List<Object[]> rows) {
    return Outcome.checked(
        () -> {
          AggregateRoutine.Accumulator accumulator = call.newAccumulator();
          rows.forEach(accumulator::add);
          return accumulator.result();
        },
        call.type(),
        !declares(Property.NEVER_FAILS));
  }
}
