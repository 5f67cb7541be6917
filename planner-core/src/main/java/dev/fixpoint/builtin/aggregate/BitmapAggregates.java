package dev.fixpoint.builtin.aggregate;

import static dev.fixpoint.expr.AggregateRoutine.Property.IGNORES_DUPLICATES;
import static dev.fixpoint.expr.AggregateRoutine.Property.IGNORES_ORDER;
import static dev.fixpoint.expr.AggregateRoutine.Property.NEVER_FAILS;
import static dev.fixpoint.expr.AggregateRoutine.Property.NEVER_NULL;
import static dev.fixpoint.expr.AggregateRoutine.Property.NOT_NULL_ON_VALUES;
import static dev.fixpoint.expr.AggregateRoutine.Property.SKIPS_NULLS;
import static dev.fixpoint.function.Signature.takes;
import static dev.fixpoint.type.DataTypes.BIGINT;
import static dev.fixpoint.type.DataTypes.BINARY;
import static java.util.Objects.requireNonNull;

import dev.fixpoint.cast.TypeFamily;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.AggregateRoutine;
import dev.fixpoint.function.AggregateFunction;
import dev.fixpoint.function.Signature;
import dev.fixpoint.function.SqlFunction;
import io.vavr.collection.Array;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Aggregates that build and combine bitmaps of 32,768 positions. */
public final class BitmapAggregates {
  private static final int BYTES = 4096;
  private static final int POSITIONS = BYTES * Byte.SIZE;

  private BitmapAggregates() {}

  public static Array<SqlFunction> functions() {
    Signature bitmap = takes(TypeFamily.of("binary", BINARY));
    return Array.of(
        bitmap("bitmap_construct_agg")
            .overload(takes(BIGINT), BINARY, call -> new Bitmap(false, BitmapAggregates::set)),
        bitmap("bitmap_or_agg")
            .declaring(NEVER_FAILS)
            .overload(
                bitmap,
                BINARY,
                call ->
                    new Bitmap(false, (bits, other) -> bits.or(BitSet.valueOf((byte[]) other)))),
        bitmap("bitmap_and_agg")
            .declaring(NEVER_FAILS)
            .overload(
                bitmap,
                BINARY,
                call ->
                    new Bitmap(true, (bits, other) -> bits.and(BitSet.valueOf((byte[]) other)))));
  }

  private static AggregateFunction bitmap(String name) {
    return AggregateFunction.named(name)
        .declaring(SKIPS_NULLS, IGNORES_ORDER, IGNORES_DUPLICATES, NOT_NULL_ON_VALUES, NEVER_NULL);
  }

  private static void set(BitSet bits, Object value) {
    long position = (Long) value;
    if (position < 0 || position >= POSITIONS) {
      throw new SqlException(
          "INVALID_BITMAP_POSITION",
          "a bitmap has the positions 0 to " + (POSITIONS - 1) + ", not " + position);
    }
    bits.set((int) position);
  }

  private static final class Bitmap implements AggregateRoutine.Accumulator {
    private final BitSet bits = new BitSet(POSITIONS);
    private final BiConsumer<BitSet, Object> update;

    Bitmap(boolean startsFull, BiConsumer<BitSet, Object> update) {
      this.update = update;
      bits.set(0, POSITIONS, startsFull);
    }

    @Override
    public void add(@Nullable Object[] arguments) {
      update.accept(bits, requireNonNull(arguments[0]));
    }

    @Override
    public Object result() {
      return Arrays.copyOf(bits.toByteArray(), BYTES);
    }
  }
}
