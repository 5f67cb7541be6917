package dev.fixpoint.answers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fixpoint.cast.Casts;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.AggregateCall;
import dev.fixpoint.expr.Call;
import dev.fixpoint.expr.Cast;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.ColumnIds;
import dev.fixpoint.expr.Environment;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.GeneratorCall;
import dev.fixpoint.expr.Lambda;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.NullBehavior;
import dev.fixpoint.expr.WindowOnlyCall;
import dev.fixpoint.expr.support.Conversion;
import dev.fixpoint.function.CallContext;
import dev.fixpoint.function.CallSite;
import dev.fixpoint.settings.Settings;
import dev.fixpoint.type.ArrayType;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.TypeKind;
import io.vavr.collection.Array;
import io.vavr.collection.Iterator;
import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/**
 * The optimizer trusts what a routine declares. This changes the arguments of valid calls to
 * hostile ones, binds each call again, and checks every declaration against what then happens. The
 * system properties {@code fixpoint.seed} and {@code fixpoint.tries} widen the search.
 */
class DeclarationsTest {
  private static final long SEED = Long.getLong("fixpoint.seed", 1);
  private static final int TRIES = Integer.getInteger("fixpoint.tries", 200);

  private final Random random = new Random(SEED);
  private final HostileValues hostile = new HostileValues(random);
  private final ColumnIds ids = new ColumnIds(0);

  @TestFactory
  Stream<DynamicTest> functions() {
    Map<String, List<RecordedCalls.Recorded>> byName =
        RecordedCalls.inAllTables().stream()
            .collect(
                Collectors.groupingBy(
                    call -> call.function().name(), TreeMap::new, Collectors.toList()));
    return byName.entrySet().stream()
        .map(
            calls ->
                DynamicTest.dynamicTest(calls.getKey(), () -> checkVariants(calls.getValue())));
  }

  @Test
  void castsBetweenAllTypes() {
    for (DataType from : HostileValues.TYPES) {
      for (DataType to : HostileValues.TYPES) {
        for (int i = 0; i < TRIES / 10 && Casts.canCast(from, to); i++) {
          Literal value = new Literal(hostile.value(from), from);
          check(Casts.cast(value, to));
          if (!from.is(TypeKind.MAP)) {
            check(Casts.tryCast(value, to));
          }
          Casts.conversion(from, to)
              .filter(Conversion::isLossless)
              .forEach(lossless -> checkOrderIsKept(from, to));
        }
      }
    }
  }

  @Test
  void castsUnderOtherSettings() {
    Settings settings = Settings.DEFAULT.withAnsi(false).withZone(ZoneId.of("America/Sao_Paulo"));
    int bound = 0;
    for (DataType from : HostileValues.TYPES) {
      for (DataType to : HostileValues.TYPES) {
        for (int i = 0;
            i < TRIES / 10 && Casts.canCast(from, to) && !from.is(TypeKind.MAP);
            i++, bound++) {
          check(Casts.of(new Literal(hostile.value(from), from), to, Cast.Mode.EXPLICIT, settings));
        }
      }
    }
    assertThat(bound).isPositive();
  }

  private void checkOrderIsKept(DataType from, DataType to) {
    Array<Object> values = Array.fill(2, () -> hostile.value(from));
    Array<Outcome> cast =
        values.map(value -> evaluate(Casts.cast(new Literal(value, from), to), new Row()));
    if (!cast.exists(Outcome::failed)) {
      assertThat(Integer.signum(to.compareNullsFirst(cast.get(0).value(), cast.get(1).value())))
          .as("%s from %s to %s", values, from, to)
          .isEqualTo(Integer.signum(from.compareNullsFirst(values.get(0), values.get(1))));
    }
  }

  private void checkVariants(List<RecordedCalls.Recorded> calls) {
    int bound = 0;
    for (int i = 0; i < TRIES; i++) {
      RecordedCalls.Recorded original = calls.get(random.nextInt(calls.size()));
      CallSite call = vary(original.call());
      Expression expression;
      try {
        expression = original.function().bind(call);
      } catch (SqlException refusal) {
        Outcome.requireClassified(refusal);
        continue;
      }
      bound++;
      check(expression);
    }
    assertThat(bound).as("variants that could be bound").isPositive();
  }

  /** A lambda is resolved for the types of the other arguments, so those types must stay. */
  private CallSite vary(CallSite call) {
    boolean keepsTypes = call.arguments().exists(Lambda.class::isInstance);
    Array<Expression> arguments = call.arguments().map(argument -> vary(argument, keepsTypes));
    if (keepsTypes || random.nextInt(8) > 0) {
      return call.withArguments(arguments);
    }
    Array<Expression> otherCount =
        random.nextBoolean() ? arguments.dropRight(1) : arguments.append(Literal.of(1));
    return CallSite.of(call.name(), otherCount, CallContext.under(call.settings()))
        .withModifiers(call.modifiers());
  }

  /** The argument itself, or a constant or a column of its type or of another. */
  private Expression vary(Expression argument, boolean keepsType) {
    if (argument instanceof Lambda || (argument.isFoldable() && random.nextInt(3) == 0)) {
      return argument;
    }
    DataType type = keepsType || random.nextInt(4) > 0 ? argument.type() : hostile.type();
    return random.nextBoolean()
        ? new Literal(hostile.valueOrNull(type), type)
        : ids.fresh("c", type);
  }

  private void check(Expression expression) {
    Row row = new Row();
    try {
      if (expression instanceof AggregateCall aggregate) {
        new AggregateLaws(aggregate, random).check(argumentRows(aggregate));
      } else if (expression instanceof GeneratorCall generator) {
        Outcome.checked(
            () -> Iterator.ofAll(generator.rows(row)).take(5).toJavaList(),
            new ArrayType(generator.type()),
            generator.canFail());
      } else if (!(expression instanceof WindowOnlyCall) && !Lambda.hasFreeVariable(expression)) {
        checkScalar(expression, row);
      }
    } catch (AssertionError | RuntimeException e) {
      throw new AssertionError(expression + " with " + row.values + ": " + e, e);
    }
  }

  private void checkScalar(Expression expression, Row row) {
    Array<Expression> operands = expression.children().reject(Lambda.class::isInstance);
    operands.forEach(operand -> checkScalar(operand, row));
    Outcome outcome = evaluate(expression, row);
    Array<Outcome> arguments = operands.map(operand -> evaluate(operand, row));
    if (expression.isDeterministic()) {
      assertThat(evaluate(expression, row).text(expression.type()))
          .isEqualTo(outcome.text(expression.type()));
    }
    if (!arguments.exists(Outcome::failed) && operands.forAll(Expression::isDeterministic)) {
      checkNulls(
          nullsOf(expression), arguments.exists(argument -> argument.value() == null), outcome);
    }
  }

  private static NullBehavior nullsOf(Expression expression) {
    if (expression instanceof Cast cast) {
      return cast.introducesNull() ? NullBehavior.PROPAGATES : NullBehavior.IFF_NULL_ARGUMENT;
    }
    return expression instanceof Call call ? call.routine().nulls() : NullBehavior.UNKNOWN;
  }

  private static void checkNulls(NullBehavior declared, boolean gotNull, Outcome outcome) {
    if (outcome.failed()) {
      return;
    }
    if (gotNull && declared.propagatesNull()) {
      assertThat(outcome.value()).as("declared %s", declared).isNull();
    }
    if (declared == NullBehavior.NEVER_NULL || (!gotNull && !declared.introducesNull())) {
      assertThat(outcome.value()).as("declared %s", declared).isNotNull();
    }
  }

  private List<Object[]> argumentRows(AggregateCall call) {
    return Stream.generate(Row::new)
        .limit(random.nextInt(6))
        .map(row -> call.arguments().map(argument -> evaluate(argument, row)))
        .filter(arguments -> !arguments.exists(Outcome::failed))
        .map(arguments -> arguments.map(Outcome::value).toJavaArray())
        .toList();
  }

  private static Outcome evaluate(Expression expression, Row row) {
    return Outcome.checked(() -> expression.evaluate(row), expression.type(), expression.canFail());
  }

  /** Gives each column a hostile value when it is first asked for. */
  private final class Row extends Environment {
    private final Map<Column, Object> values = new LinkedHashMap<>();

    @Override
    public Object valueOf(Column column) {
      if (!values.containsKey(column)) {
        values.put(column, hostile.valueOrNull(column.type()));
      }
      return values.get(column);
    }
  }
}
