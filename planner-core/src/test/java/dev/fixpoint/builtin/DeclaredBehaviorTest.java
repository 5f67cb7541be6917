package dev.fixpoint.builtin;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fixpoint.cast.Casts;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.Call;
import dev.fixpoint.expr.Cast;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.Conversion;
import dev.fixpoint.expr.Environment;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Lambda;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.NullBehavior;
import dev.fixpoint.expr.Routine;
import dev.fixpoint.function.CallContext;
import dev.fixpoint.function.CallSite;
import dev.fixpoint.function.SqlFunction;
import dev.fixpoint.type.DataType;
import io.vavr.collection.Array;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** Rules trust what functions and casts declare, so each declaration is held against evaluation. */
final class DeclaredBehaviorTest {
  private static final int CALLS_PER_FUNCTION = Integer.getInteger("fixpoint.calls", 400);
  private static final int ROWS_PER_CALL = 12;
  private static final int COMMON_TYPES = 4;

  /** Limits on size are not errors of a function: any function of strings may meet them. */
  private static final String LIMIT = "LIMIT_EXCEEDED";

  private static final class Row extends Environment {
    private final List<Object> values = new ArrayList<>();

    @Override
    public Object valueOf(Column column) {
      return values.get(column.id());
    }
  }

  @TestFactory
  Stream<DynamicTest> functionsBehaveAsDeclared() {
    return Builtins.table()
        .functions()
        .toJavaStream()
        .map(function -> DynamicTest.dynamicTest(function.name(), () -> check(function)));
  }

  @TestFactory
  Stream<DynamicTest> castsBehaveAsDeclared() {
    return Samples.TYPES
        .toJavaStream()
        .map(
            from ->
                DynamicTest.dynamicTest(
                    from.name(),
                    () ->
                        Samples.TYPES.forEach(
                            to ->
                                Casts.conversion(from, to)
                                    .forEach(conversion -> check(from, to, conversion)))));
  }

  @Test
  void namesAreDeclaredOnce() {
    Array<String> names =
        Builtins.table()
            .functions()
            .flatMap(function -> function.aliases().append(function.name()));
    assertThat(names.appendAll(MissingFunction.NAMES).toJavaList()).doesNotHaveDuplicates();
  }

  private static void check(SqlFunction function) {
    Random random = new Random(function.name().hashCode());
    for (int i = 0; i < CALLS_PER_FUNCTION; i++) {
      Array<Expression> arguments = arguments(random);
      Expression bound;
      try {
        bound = function.bind(CallSite.of(function.name(), arguments, CallContext.DEFAULT));
      } catch (SqlException refused) {
        assertIsUsersFault(refused, function.name() + arguments);
        continue;
      }
      for (int j = 0; j < ROWS_PER_CALL && bound instanceof Call call; j++) {
        Row row = new Row();
        arguments.forEach(argument -> row.values.add(value(argument.type(), random)));
        check(call, row);
      }
    }
  }

  private static Array<Expression> arguments(Random random) {
    List<Expression> arguments = new ArrayList<>();
    int count = random.nextInt(8) == 0 ? random.nextInt(8) : 1 + random.nextInt(3);
    for (int i = 0; i < count; i++) {
      DataType type =
          Samples.TYPES.get(
              random.nextInt(i > 0 && random.nextBoolean() ? COMMON_TYPES : Samples.TYPES.size()));
      if (i > 0 && random.nextInt(3) == 0) {
        type = arguments.get(i - 1).type();
      }
      arguments.add(
          random.nextInt(3) == 0
              ? new Literal(value(type, random), type)
              : new Column(i, "c", type));
    }
    return Array.ofAll(arguments);
  }

  private static Object value(DataType type, Random random) {
    List<Object> values = Samples.of(type);
    return values.isEmpty() || random.nextInt(8) == 0
        ? null
        : values.get(random.nextInt(values.size()));
  }

  private static void check(Call call, Row row) {
    Array<Object> inputs;
    try {
      inputs =
          call.arguments()
              .map(argument -> argument instanceof Lambda ? argument : argument.evaluate(row));
    } catch (SqlException ofArgument) {
      return;
    }
    Routine routine = call.routine();
    String label =
        routine + call.arguments().map(Expression::type).mkString("(", ", ", ") of ") + inputs;
    Object result;
    try {
      result = call.evaluate(row);
    } catch (SqlException failure) {
      assertIsUsersFault(failure, label);
      assertThat(call.canFail() || failure.errorClass().equals(LIMIT))
          .as("%s fails with %s", label, failure)
          .isTrue();
      return;
    }
    assertThat(Samples.isOfType(result, call.type()))
        .as("%s gives %s as %s", label, result, call.type())
        .isTrue();
    boolean hasNull = inputs.exists(Objects::isNull);
    if (result == null) {
      assertThat(
              routine.nulls() != NullBehavior.NEVER_NULL
                  && (hasNull || routine.nulls().introducesNull()))
          .as("%s is NULL", label)
          .isTrue();
    } else {
      assertThat(hasNull && routine.nulls().propagatesNull()).as("%s is not NULL", label).isFalse();
    }
    if (call.isDeterministic()) {
      assertThat(call.type().compareNullsFirst(result, call.evaluate(row)))
          .as("%s twice", label)
          .isZero();
    }
  }

  private static void assertIsUsersFault(SqlException failure, String label) {
    assertThat(failure.errorClass())
        .as("%s: %s", label, failure)
        .isNotIn("INTERNAL_ERROR", "FAILED_EXECUTE_UDF");
  }

  private static void check(DataType from, DataType to, Conversion conversion) {
    Map<Object, Object> converted = new LinkedHashMap<>();
    for (Object value : Samples.of(from)) {
      String label = value + " from " + from + " to " + to;
      try {
        Object result = conversion.converter().convert(value);
        assertThat(Samples.isOfType(result, to)).as("%s gives %s", label, result).isTrue();
        assertThat(
                result != null
                    || ((Cast) Casts.cast(new Column(0, "c", from), to)).introducesNull())
            .as("%s is NULL", label)
            .isTrue();
        converted.put(value, result);
      } catch (SqlException failure) {
        assertThat(conversion.canFail() && !conversion.isLossless()).as("%s fails", label).isTrue();
      }
    }
    if (conversion.isLossless() && from.isOrderable()) {
      converted.forEach(
          (a, newA) ->
              converted.forEach(
                  (b, newB) ->
                      assertThat(Integer.signum(to.compare(newA, newB)))
                          .as("%s and %s as %s", a, b, to)
                          .isEqualTo(Integer.signum(from.compare(a, b)))));
    }
  }
}
