package dev.fixpoint.analyzer.lineage;

import dev.fixpoint.type.ArrayType;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.MapType;
import dev.fixpoint.type.StructField;
import dev.fixpoint.type.StructType;
import io.vavr.collection.Array;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A part of a nested value, as the steps that lead to it. For {@code orders[0].price}, the part of
 * {@code orders} is element 0, then field {@code price}.
 */
record ValuePart(Array<Step> steps) {
  static final ValuePart WHOLE = new ValuePart(Array.empty());

  /** The number of elements of an array or map, and none of their values. */
  static final ValuePart SIZE = WHOLE.inside(Kind.SIZE);

  enum Kind {
    FIELD,
    ELEMENT,
    MAP_KEY,
    MAP_VALUE,
    SIZE
  }

  /**
   * @param selector the position of a field or an element, or a map's key; null for every element
   *     or value
   */
  record Step(Kind kind, @Nullable Object selector) {}

  boolean isWhole() {
    return steps.isEmpty();
  }

  boolean startsWith(Kind kind) {
    return !isWhole() && steps.head().kind() == kind;
  }

  boolean endsInSize() {
    return !isWhole() && steps.last().kind() == Kind.SIZE;
  }

  /** What the first step selects. */
  @Nullable Object selector() {
    return steps.head().selector();
  }

  /** What is left after the first step, if there is one. */
  ValuePart rest() {
    return new ValuePart(steps.drop(1));
  }

  /** This part of every element, key or value of a collection. */
  ValuePart inside(Kind kind) {
    return inside(kind, null);
  }

  ValuePart inside(Kind kind, @Nullable Object selector) {
    return new ValuePart(steps.prepend(new Step(kind, selector)));
  }

  ValuePart inside(ValuePart outer) {
    return outer.isWhole() ? this : new ValuePart(outer.steps.appendAll(steps));
  }

  /** The same part of a value whose elements may have moved, or whose keys have changed. */
  ValuePart anywhere() {
    return new ValuePart(
        steps.map(step -> step.kind() == Kind.FIELD ? step : new Step(step.kind(), null)));
  }

  /** The steps by their names in a type, as far as they fit it. */
  Array<String> namesIn(DataType whole) {
    List<String> names = new ArrayList<>();
    int worthNaming = 0;
    DataType type = whole;
    for (Step step : steps) {
      if (step.kind() == Kind.ELEMENT && type instanceof ArrayType array) {
        // All the elements of an array are as good as the array, so this step cannot be the last.
        names.add("element");
        type = array.element();
        continue;
      }
      StructField entered = enter(type, step);
      if (entered == null) {
        break;
      }
      names.add(entered.name());
      type = entered.type();
      worthNaming = names.size();
    }
    return Array.ofAll(names.subList(0, worthNaming));
  }

  private static @Nullable StructField enter(DataType type, Step step) {
    if (type instanceof StructType struct
        && step.kind() == Kind.FIELD
        && step.selector() instanceof Integer position) {
      return struct.fields().get(position);
    }
    if (type instanceof MapType map && step.kind() == Kind.MAP_KEY) {
      return new StructField("key", map.keyType());
    }
    if (type instanceof MapType map && step.kind() == Kind.MAP_VALUE) {
      return new StructField("value", map.valueType());
    }
    return null;
  }
}
