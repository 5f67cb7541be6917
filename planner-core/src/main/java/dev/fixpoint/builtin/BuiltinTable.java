package dev.fixpoint.builtin;

import dev.fixpoint.function.FunctionTable;
import dev.fixpoint.function.SqlFunction;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.Arrays;
import java.util.Iterator;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Loads the families in their order, and only as far as the first that has a wanted name. */
final class BuiltinTable implements FunctionTable {
  private final Map<String, SqlFunction> loaded = new ConcurrentHashMap<>();
  private final Iterator<Family> remaining = Arrays.asList(Family.values()).iterator();

  @Override
  public Option<SqlFunction> lookup(String name) {
    String key = name.toLowerCase(Locale.ROOT);
    SqlFunction function = loaded.get(key);
    return function != null ? Option.some(function) : load(key);
  }

  @Override
  public Array<SqlFunction> functions() {
    return Array.of(Family.values()).flatMap(Family::functions).sortBy(SqlFunction::name);
  }

  private synchronized Option<SqlFunction> load(String name) {
    while (!loaded.containsKey(name) && remaining.hasNext()) {
      for (SqlFunction function : remaining.next().functions()) {
        loaded.put(function.name(), function);
        for (String alias : function.aliases()) {
          loaded.put(alias, function);
        }
      }
    }
    SqlFunction function = loaded.get(name);
    return function != null ? Option.some(function) : MissingFunction.lookup(name);
  }
}
