package dev.fixpoint.function;

import io.vavr.collection.Array;
import io.vavr.control.Option;

record ChainedFunctions(FunctionTable first, FunctionTable second) implements FunctionTable {
  @Override
  public Option<SqlFunction> lookup(String name) {
    Option<SqlFunction> found = first.lookup(name);
    return found.isDefined() ? found : second.lookup(name);
  }

  @Override
  public Array<SqlFunction> functions() {
    Array<SqlFunction> visible =
        second.functions().filter(function -> first.lookup(function.name()).isEmpty());
    return first.functions().appendAll(visible).sortBy(SqlFunction::name);
  }

  @Override
  public Array<String> names() {
    return first.names().appendAll(second.names()).distinct().sorted();
  }
}
