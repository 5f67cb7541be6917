package dev.fixpoint.builtin.support;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Remembers the latest result of compiling an argument, such as a pattern or a schema, which is
 * mostly the same for all rows.
 */
public final class Memo<K, V> {
  private record Latest<K, V>(K key, V value) {}

  private final Function<K, V> compiler;

  /** Plans are shared between threads; a race merely compiles twice. */
  private volatile @Nullable Latest<K, V> latest;

  public Memo(Function<K, V> compiler) {
    this.compiler = compiler;
  }

  public V get(K key) {
    Latest<K, V> known = latest;
    if (known == null || !known.key().equals(key)) {
      known = new Latest<>(key, compiler.apply(key));
      latest = known;
    }
    return known.value();
  }
}
