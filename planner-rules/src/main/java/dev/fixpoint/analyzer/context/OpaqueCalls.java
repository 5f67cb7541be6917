package dev.fixpoint.analyzer.context;

import dev.fixpoint.expr.AggregateCall;
import dev.fixpoint.expr.AggregateRoutine;
import dev.fixpoint.expr.Call;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.GeneratorCall;
import dev.fixpoint.expr.Routine;
import dev.fixpoint.expr.RoutineId;
import dev.fixpoint.expr.Volatility;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.StructField;
import dev.fixpoint.type.StructType;
import dev.fixpoint.type.UnknownType;
import io.vavr.collection.Array;
import org.jspecify.annotations.Nullable;

/**
 * Calls of which only the name and the arguments are known. Lineage follows them; running fails.
 */
public final class OpaqueCalls {
  private OpaqueCalls() {}

  public static Call scalar(String name, Array<Expression> arguments, DataType type) {
    Routine routine =
        Routine.of(
                name,
                (call, environment) -> {
                  throw UnknownType.refusal();
                })
            .withCanFail(true);
    boolean isOperator = arguments.size() == 2 && name.chars().noneMatch(Character::isLetter);
    return new Call(isOperator ? routine.asInfix() : routine, arguments, type);
  }

  public static AggregateCall aggregate(String name, Array<Expression> arguments, DataType type) {
    return new AggregateCall(
        new AggregateRoutine(name, call -> new RefusingAccumulator()), arguments, type);
  }

  public static GeneratorCall generator(
      String name, Array<Expression> arguments, Array<String> columns) {
    return generator(
        name,
        arguments,
        new StructType(columns.map(column -> new StructField(column, UnknownType.INSTANCE))));
  }

  public static GeneratorCall generator(String name, Array<Expression> arguments, StructType row) {
    return new GeneratorCall(
        RoutineId.user(name),
        arguments,
        row,
        (call, environment) -> {
          throw UnknownType.refusal();
        },
        Volatility.DETERMINISTIC,
        true);
  }

  private static final class RefusingAccumulator implements AggregateRoutine.Accumulator {
    @Override
    public void add(@Nullable Object[] arguments) {
      throw UnknownType.refusal();
    }

    @Override
    public @Nullable Object result() {
      throw UnknownType.refusal();
    }
  }
}
