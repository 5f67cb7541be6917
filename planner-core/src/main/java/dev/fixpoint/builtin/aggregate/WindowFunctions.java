package dev.fixpoint.builtin.aggregate;

import static dev.fixpoint.cast.TypeFamily.ANY;
import static dev.fixpoint.cast.TypeFamily.exactly;
import static dev.fixpoint.expr.WindowRoutine.Property.NEVER_NULL;
import static dev.fixpoint.expr.WindowRoutine.Property.TREATS_TIES_ALIKE;
import static dev.fixpoint.expr.WindowRoutine.Property.USES_FRAME;
import static dev.fixpoint.function.Signature.takes;
import static dev.fixpoint.function.WindowFunction.named;
import static dev.fixpoint.type.DataTypes.BOOLEAN;
import static dev.fixpoint.type.DataTypes.DOUBLE;
import static dev.fixpoint.type.DataTypes.INT;

import dev.fixpoint.cast.TypeFamily;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.RoutineId;
import dev.fixpoint.expr.WindowOnlyCall;
import dev.fixpoint.expr.WindowRoutine;
import dev.fixpoint.expr.WindowRoutine.Partition;
import dev.fixpoint.function.CallSite;
import dev.fixpoint.function.Signature;
import dev.fixpoint.function.SqlFunction;
import dev.fixpoint.type.DataType;
import io.vavr.collection.Array;

/** The functions that need an OVER clause. One that ignores NULLs has TRUE as its last argument. */
public final class WindowFunctions {
  private WindowFunctions() {}

  public static Array<SqlFunction> functions() {
    // Spark lets the ranks be given their sort keys, and ignores them.
    Signature anyKeys = takes().variadic(ANY);
    return Array.of(
        rowNumber(),
        ranking("rank", anyKeys, INT, rows -> rows.peersStart() + 1),
        ranking("dense_rank", anyKeys, INT, rows -> rows.peerGroup() + 1),
        ranking(
            "percent_rank",
            anyKeys,
            DOUBLE,
            rows -> rows.peersStart() / Math.max(rows.size() - 1.0, 1)),
        ranking("cume_dist", takes(), DOUBLE, rows -> rows.peersEnd() / (double) rows.size()),
        named("ntile")
            .overload(
                takes().optional(TypeFamily.of("int", INT), Literal.of(1)), WindowFunctions::tile),
        offset("lead", 1),
        offset("lag", -1),
        named("nth_value")
            .takingNullTreatment()
            .overload(takes(ANY, INT).optional(exactly(BOOLEAN)), WindowFunctions::nthValue));
  }

  private static SqlFunction rowNumber() {
    WindowRoutine routine =
        new WindowRoutine(
            RoutineId.builtin("row_number"), rows -> rows.currentRow() + 1, NEVER_NULL);
    return named(routine.name())
        .overload(takes(), call -> new WindowOnlyCall(routine, Array.empty(), INT));
  }

  private static SqlFunction ranking(
      String name, Signature signature, DataType type, WindowRoutine.Implementation rank) {
    WindowRoutine routine =
        new WindowRoutine(RoutineId.builtin(name), rank, NEVER_NULL, TREATS_TIES_ALIKE);
    return named(name)
        .overload(signature, call -> new WindowOnlyCall(routine, Array.empty(), type));
  }

  /** The rows that are left over go to the first tiles, one each. */
  private static Expression tile(CallSite call) {
    int tiles = positive(call, 0);
    WindowRoutine.Implementation tile =
        rows -> {
          int size = rows.size() / tiles;
          int larger = rows.size() % tiles;
          int row = rows.currentRow();
          return 1 + (row < larger * (size + 1) ? row / (size + 1) : (row - larger) / size);
        };
    return new WindowOnlyCall(
        new WindowRoutine(RoutineId.builtin(call.name()), tile, NEVER_NULL), call.arguments(), INT);
  }

  private static SqlFunction offset(String name, int direction) {
    Signature signature =
        takes(ANY)
            .optional(INT, Literal.of(1))
            .optional(ANY, Literal.NULL)
            .optional(exactly(BOOLEAN));
    return named(name)
        .takingNullTreatment()
        .overload(
            signature,
            call -> {
              long distance = direction * (long) (Integer) call.nonNullConstant(1);
              Array<Expression> arguments =
                  AggregateFunctions.withIgnoreNulls(call, 3)
                      .update(2, call.coerced(2, call.type(0)));
              boolean ignoresNulls = arguments.size() > 3;
              WindowRoutine.Implementation value =
                  rows -> {
                    int row = find(rows, rows.currentRow(), distance, rows.size(), ignoresNulls);
                    return row < 0 ? rows.argument(2, rows.currentRow()) : rows.argument(0, row);
                  };
              return new WindowOnlyCall(
                  new WindowRoutine(RoutineId.builtin(name), value), arguments, call.type(0));
            });
  }

  private static Expression nthValue(CallSite call) {
    int position = positive(call, 1);
    Array<Expression> arguments = AggregateFunctions.withIgnoreNulls(call, 2);
    boolean ignoresNulls = arguments.size() > 2;
    WindowRoutine.Implementation value =
        rows -> {
          int row = find(rows, rows.frameStart() - 1, position, rows.frameEnd(), ignoresNulls);
          return row < 0 ? null : rows.argument(0, row);
        };
    return new WindowOnlyCall(
        new WindowRoutine(RoutineId.builtin(call.name()), value, USES_FRAME),
        arguments,
        call.type(0));
  }

  /** The row at a distance from another, if it is before the end; else -1. */
  private static int find(
      Partition rows, int from, long distance, int end, boolean countsOnlyValues) {
    long row = countsOnlyValues ? from : from + distance;
    long missing = countsOnlyValues ? Math.abs(distance) : 0;
    while (missing > 0) {
      row += Long.signum(distance);
      if (row < 0 || row >= end) {
        return -1;
      }
      missing -= rows.argument(0, (int) row) == null ? 0 : 1;
    }
    return row >= 0 && row < end ? (int) row : -1;
  }

  private static int positive(CallSite call, int index) {
    int value = (Integer) call.nonNullConstant(index);
    if (value < 1) {
      throw call.mismatch("argument " + (index + 1) + " must be positive");
    }
    return value;
  }
}
