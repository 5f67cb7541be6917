package dev.fixpoint.builtin;

import dev.fixpoint.function.FunctionTable;
import dev.fixpoint.function.SqlFunction;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Loads each family when one of its functions is first asked for. */
final class BuiltinTable implements FunctionTable {
  private final Map<String, Family> familyByName = new HashMap<>();
  private final Map<Family, FunctionTable> loaded = new ConcurrentHashMap<>();

  BuiltinTable() {
    for (Family family : Family.values()) {
      for (String name : family.names()) {
        familyByName.put(name, family);
      }
    }
  }

  @Override
  public Option<SqlFunction> lookup(String name) {
    String key = name.toLowerCase(Locale.ROOT);
    Family family = familyByName.get(key);
    return family == null ? MissingFunction.lookup(key) : load(family).lookup(key);
  }

  @Override
  public Array<SqlFunction> functions() {
    return Array.of(Family.values())
        .flatMap(family -> load(family).functions())
        .sortBy(SqlFunction::name);
  }

  @Override
  public Array<String> names() {
    return Array.ofAll(familyByName.keySet()).sorted();
  }

  private FunctionTable load(Family family) {
    FunctionTable table = loaded.get(family);
    return table != null
        ? table
        : loaded.computeIfAbsent(
            family, key -> FunctionTable.of(key.functions().map(SqlFunction::asBuiltin)));
  }
}
