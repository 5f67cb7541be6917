package dev.fixpoint.builtin.support;

import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.function.Arguments;
import dev.fixpoint.function.CallSite;
import dev.fixpoint.value.hash.SeededRandom;
import java.util.random.RandomGenerator;

/** The random generators of calls that may have a seed. */
public final class Seeds {
  private Seeds() {}

  /** The generator of a call whose seed, if it has one, is at a position. NULL means 0. */
  public static RandomGenerator generator(Arguments values, int seed) {
    if (values.size() <= seed) {
      return values.environment().random();
    }
    return values
        .environment()
        .stateOf(
            values.call(),
            SeededRandom.class,
            () -> new SeededRandom(values.isNull(seed) ? 0 : values.longValue(seed)));
  }

  /** Fails unless the argument at a position, if there is one, is a constant. */
  public static void requireConstant(CallSite call, int seed) {
    if (call.size() <= seed) {
      return;
    }
    if (!call.argument(seed).isFoldable()) {
      throw new SqlException(
          "SEED_EXPRESSION_IS_UNFOLDABLE", "the seed of `" + call.name() + "` must be a constant");
    }
    call.constant(seed);
  }
}
