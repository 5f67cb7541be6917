package dev.fixpoint.builtin.math;

import static dev.fixpoint.function.ScalarFunction.named;
import static dev.fixpoint.function.Signature.takes;
import static dev.fixpoint.type.DataTypes.DOUBLE;
import static dev.fixpoint.type.DataTypes.FLOAT;
import static dev.fixpoint.type.DataTypes.INT;
import static dev.fixpoint.type.DataTypes.STRING;

import dev.fixpoint.builtin.support.Seeds;
import dev.fixpoint.cast.Casts;
import dev.fixpoint.cast.TypeFamily;
import dev.fixpoint.expr.NullBehavior;
import dev.fixpoint.function.Arguments;
import dev.fixpoint.function.CallSite;
import dev.fixpoint.function.ScalarFunction;
import dev.fixpoint.function.SqlFunction;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.TypeKind;
import dev.fixpoint.value.text.TextLimits;
import io.vavr.collection.Array;
import java.util.UUID;
import java.util.function.Function;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** Random values. With a seed, a call gives the same sequence each time that the query runs. */
public final class RandomFunctions {
  private static final TypeFamily SEED =
      TypeFamily.ofKinds("seed", TypeKind.INT, TypeKind.BIGINT).casting(INT, TypeKind.NULL);
  private static final TypeFamily BOUND =
      TypeFamily.of("numeric", DataType::isNumeric).casting(DOUBLE, TypeKind.NULL);

  private static final String ALPHANUMERICS =
      "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

  private RandomFunctions() {}

  public static Array<SqlFunction> functions() {
    return Array.of(
        seeded(named("rand", "random"), DOUBLE, RandomGenerator::nextDouble),
        seeded(named("randn"), DOUBLE, RandomGenerator::nextGaussian),
        seeded(named("uuid"), STRING, RandomFunctions::uuid),
        named("randstr")
            .nondeterministic()
            .neverNull()
            .check(RandomFunctions::checkLength)
            .overload(takes(INT).optional(SEED), STRING, RandomFunctions::string),
        named("uniform")
            .nondeterministic()
            .nulls(NullBehavior.ONLY_FROM_NULL)
            .overload(
                takes(BOUND, BOUND).optional(SEED),
                RandomFunctions::uniformType,
                RandomFunctions::uniform));
  }

  private static SqlFunction seeded(
      ScalarFunction function, DataType type, Function<RandomGenerator, Object> draw) {
    return function
        .nondeterministic()
        .neverNull()
        .total()
        .check(call -> Seeds.requireConstant(call, 0))
        .overload(takes().optional(SEED), type, values -> draw.apply(Seeds.generator(values, 0)));
  }

  /** Of version 4 and the standard variant. */
  private static String uuid(RandomGenerator random) {
    return new UUID(
            (random.nextLong() & ~0xF000L) | 0x4000L, (random.nextLong() >>> 2) | Long.MIN_VALUE)
        .toString();
  }

  private static void requireConstants(CallSite call) {
    for (int i = 0; i < call.size(); i++) {
      call.constant(i);
    }
  }

  private static void checkLength(CallSite call) {
    requireConstants(call);
    if (call.constant(0) instanceof Integer length && length < 0) {
      throw call.mismatch("the length must not be negative");
    }
  }

  private static String string(Arguments values) {
    int length = values.isNull(0) ? 0 : values.intValue(0);
    TextLimits.checkLength(length);
    RandomGenerator random = Seeds.generator(values, 1);
    StringBuilder text = new StringBuilder(length);
    while (text.length() < length) {
      text.append(ALPHANUMERICS.charAt(Math.abs(random.nextInt() % ALPHANUMERICS.length())));
    }
    return text.toString();
  }

  private static DataType uniformType(CallSite call) {
    requireConstants(call);
    DataType low = call.type(0);
    DataType high = call.type(1);
    if (low.isFloatingPoint() || high.isFloatingPoint()) {
      return low.is(TypeKind.DOUBLE) || high.is(TypeKind.DOUBLE) ? DOUBLE : FLOAT;
    }
    if (low.isIntegral() != high.isIntegral()) {
      return low.isIntegral() ? high : low;
    }
    return call.coercion().commonType(low, high).get();
  }

  private static @Nullable Object uniform(Arguments values) {
    if (values.isNull(0) || values.isNull(1)) {
      return null;
    }
    double low = values.doubleValue(0);
    double drawn = low + (values.doubleValue(1) - low) * Seeds.generator(values, 2).nextDouble();
    return Casts.conversion(DOUBLE, values.resultType()).get().converter().convert(drawn);
  }
}
