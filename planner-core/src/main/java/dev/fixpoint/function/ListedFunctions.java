package dev.fixpoint.function;

import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

final class ListedFunctions implements FunctionTable {
  private final Map<String, SqlFunction> byName = new HashMap<>();

  ListedFunctions(Iterable<? extends SqlFunction> functions) {
    for (SqlFunction function : functions) {
      for (String name : function.aliases().prepend(function.name())) {
        byName.put(name.toLowerCase(Locale.ROOT), function);
      }
    }
  }

  @Override
  public Option<SqlFunction> lookup(String name) {
    return Option.of(byName.get(name.toLowerCase(Locale.ROOT)));
  }

  @Override
  public Array<SqlFunction> functions() {
    return Array.ofAll(new TreeMap<>(byName).values()).distinct().sortBy(SqlFunction::name);
  }
}
