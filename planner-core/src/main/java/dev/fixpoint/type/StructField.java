package dev.fixpoint.type;

/** A named part of a struct or of a row. */
public record StructField(String name, DataType type) {
  @Override
  public String toString() {
    return name + ":" + type;
  }
}
