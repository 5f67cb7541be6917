package dev.fixpoint.analysis;

import dev.fixpoint.type.DataType;
import io.vavr.collection.Array;

/** A column of a result or a target, with the inputs of its value, sorted by name. */
public record ColumnLineage(String name, DataType type, Array<LineageInput> inputs) {
  /** The table columns of the inputs, each once. */
  public Array<ColumnOrigin> sources() {
    return inputs
        .map(LineageInput::origin)
        .distinctBy(ColumnOrigin::toString)
        .sortBy(ColumnOrigin::toString);
  }
}
