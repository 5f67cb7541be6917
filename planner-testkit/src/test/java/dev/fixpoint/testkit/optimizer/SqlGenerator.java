package dev.fixpoint.testkit.optimizer;

import io.vavr.collection.Array;
import java.util.Random;

/** What the generators of SQL text share. */
abstract class SqlGenerator {
  final Random random;

  /** Whether to keep to what has one result, and the same one in Spark and in DuckDB. */
  final boolean portable;

  SqlGenerator(Random random, boolean portable) {
    this.random = random;
    this.portable = portable;
  }

  final boolean percent(int chance) {
    return random.nextInt(100) < chance;
  }

  final String oneOf(String... options) {
    return options[random.nextInt(options.length)];
  }

  final <T> T pick(Array<T> options) {
    return options.get(random.nextInt(options.size()));
  }
}
