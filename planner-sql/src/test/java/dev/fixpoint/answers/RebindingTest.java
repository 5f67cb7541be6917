package dev.fixpoint.answers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fixpoint.cast.Coercion;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.AggregateCall;
import dev.fixpoint.expr.AggregateRoutine;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Lambda;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.RoutineCall;
import dev.fixpoint.function.CallSite;
import dev.fixpoint.function.SqlFunction;
import dev.fixpoint.settings.Settings;
import dev.fixpoint.settings.Switch;
import io.vavr.collection.Array;
import java.time.ZoneId;
import java.util.List;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/**
 * A call hides nothing. For every built-in, replacing an argument gives what binding the function
 * afresh gives: the same call, which can fail or not alike, and has the same value.
 */
class RebindingTest {
  private static final int TRIES = Integer.getInteger("fixpoint.tries", 25);
  private static final List<RecordedCalls.Recorded> CALLS = RecordedCalls.inAllTables();

  private final Random random = new Random(Long.getLong("fixpoint.seed", 1));
  private final HostileValues hostile = new HostileValues(random);

  @TestFactory
  Stream<DynamicTest> replacingAnArgumentIsBindingAfresh() {
    return CALLS.stream()
        .collect(
            Collectors.groupingBy(
                call -> call.function().name(), TreeMap::new, Collectors.toList()))
        .entrySet()
        .stream()
        .map(calls -> DynamicTest.dynamicTest(calls.getKey(), () -> check(calls.getValue())));
  }

  /** No setting hides in a closure: where one changes a value, the two calls are not equal. */
  @Test
  void callsThatAreEqualUnderOtherSettingsMeanTheSame() {
    Settings zoned = Settings.DEFAULT.withZone(ZoneId.of("America/Sao_Paulo"));
    Array<Settings> others =
        Array.of(Switch.values())
            .map(Settings.DEFAULT::with)
            .prependAll(List.of(zoned, Settings.DEFAULT.withAnsi(false)));
    int compared = 0;
    for (RecordedCalls.Recorded recorded : CALLS) {
      CallSite plain = recorded.call().withCoercion(Coercion.ANSI);
      Expression usual = boundOrNull(recorded.function(), plain);
      if (usual == null || !usual.isDeterministic()) {
        continue;
      }
      String meaning = describe(() -> usual);
      for (Settings settings : others.take(2).append(pick(others.asJava()))) {
        Expression other =
            boundOrNull(recorded.function(), plain.withCoercion(Coercion.ANSI.under(settings)));
        if (usual.equals(other)) {
          compared++;
          assertThat(describe(() -> other)).as("%s under %s", usual, settings).isEqualTo(meaning);
        }
      }
    }
    assertThat(compared).isGreaterThan(CALLS.size());
  }

  private static Expression boundOrNull(SqlFunction function, CallSite call) {
    try {
      return function.bind(call);
    } catch (SqlException refusal) {
      return null;
    }
  }

  @Test
  void everyCallOfABuiltInSaysSo() {
    for (RecordedCalls.Recorded recorded : CALLS) {
      assertThat(recorded.function().bind(recorded.call()).collect(RoutineCall.class))
          .allMatch(call -> call.id().isBuiltin());
    }
  }

  private void check(List<RecordedCalls.Recorded> calls) {
    for (int i = 0; i < TRIES; i++) {
      RecordedCalls.Recorded recorded = pick(calls);
      if (recorded.function().bind(recorded.call()) instanceof RoutineCall call
          && isCallOf(recorded.function(), call)
          && !call.arguments().isEmpty()) {
        int position = random.nextInt(call.arguments().size());
        Expression replacement =
            replacementOf(call.arguments().get(position), position, pick(calls).call());
        Array<Expression> arguments = call.arguments().update(position, replacement);
        CallSite afresh =
            recorded
                .call()
                .withArguments(arguments)
                .withNamedArguments(Array.empty())
                .withModifiers(CallSite.Modifiers.NONE);
        Expression unclaused =
            call instanceof AggregateCall aggregate ? aggregate.withOrderBy(Array.empty()) : call;
        assertThat(describe(() -> ((RoutineCall) unclaused).withArguments(arguments)))
            .as("%s on %s", call, arguments)
            .isEqualTo(describe(() -> recorded.function().bind(afresh)));
      }
    }
  }

  /**
   * Some functions stand for other expressions, move a clause among their arguments, or name fields
   * after their arguments, which a replacement must not rename.
   */
  private static boolean isCallOf(SqlFunction function, RoutineCall call) {
    return function.aliases().append(function.name()).contains(call.id().name())
        && !List.of(
                "between",
                "nullif",
                "decode",
                "percentile_cont",
                "percentile_disc",
                "struct",
                "arrays_zip")
            .contains(function.name());
  }

  /** A column, a hostile constant, or the argument of another valid call; all of one type. */
  private Expression replacementOf(Expression argument, int position, CallSite other) {
    if (argument instanceof Lambda) {
      return argument;
    }
    if (random.nextBoolean()
        && position < other.size()
        && !other.isLambda(position)
        && other.type(position).equals(argument.type())) {
      return other.argument(position);
    }
    return random.nextInt(4) == 0
        ? new Column(1000, "c", argument.type())
        : new Literal(hostile.valueOrNull(argument.type()), argument.type());
  }

  private static String describe(Supplier<Expression> binding) {
    try {
      Expression bound = binding.get();
      String text = bound + ": " + bound.type() + (bound.canFail() ? ", can fail" : "");
      if (bound instanceof AggregateCall aggregate
          && aggregate.arguments().forAll(Expression::isFoldable)) {
        AggregateRoutine.Accumulator rows = aggregate.newAccumulator();
        rows.add(aggregate.arguments().map(Expression::constantValue).toJavaArray());
        rows.add(aggregate.arguments().map(Expression::constantValue).toJavaArray());
        return text + " = " + new Literal(rows.result(), bound.type());
      }
      return bound.isFoldable()
          ? text + " = " + new Literal(bound.constantValue(), bound.type())
          : text;
    } catch (SqlException refusal) {
      return refusal.errorClass();
    }
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
